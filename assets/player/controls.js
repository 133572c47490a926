// The toolbar and the keyboard. Both only name actions; the player carries them out.
/* global html, svg, DOCUMENTS */

const ICONS = {
  first: "M4 4h2v12H4zM16 4v12l-9-6z",
  back: "M13.5 3.5 15 5l-5 5 5 5-1.5 1.5L7 10z",
  play: "M6 3.5v13L17 10z",
  pause: "M5 4h3.5v12H5zM11.5 4H15v12h-3.5z",
  forward: "M6.5 3.5 5 5l5 5-5 5 1.5 1.5L13 10z",
  last: "M14 4h2v12h-2zM4 4v12l9-6z",
};
const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];
const SWITCHES = {
  predict: ["Predict", "Hide each cell until you have guessed it (P)"],
  table: ["Table", "Lay the cells out as the textbook's [i, j] table (T)"],
  code: ["Algorithm", "Show the algorithm, and step through it line by line (A)"],
  gold: ["Gold cells", "Outline the cells of the gold tree (G)"],
  zoom: ["Zoom", "Enlarge the cells, and scroll (Z)"],
  projector: ["Projector", "Fill the screen, in large type (F)"],
};
const SAVERS = {
  saveSvg: "Chart as SVG",
  savePng: "Chart as PNG",
  saveLatex: "Chart as LaTeX",
  saveFrames: "Steps as numbered frames",
  saveOverlays: "Steps as Beamer overlays",
  saveTreeSvg: "Tree as SVG",
  saveTreeLatex: "Tree as LaTeX",
  savePage: "Player as offline HTML",
};
const KEYS = {
  " ": "play",
  ArrowLeft: "back",
  ArrowRight: "forward",
  Home: "first",
  End: "last",
  PageUp: "back",
  PageDown: "forward",
  g: "gold",
  a: "code",
  p: "predict",
  t: "table",
  z: "zoom",
  f: "projector",
  Escape: "leave",
};
const CELL_KEYS = { ArrowLeft: [-1, -1], ArrowRight: [1, 1], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export class Controls {
  constructor(actions) {
    const icon = (name) => svg("svg", { viewBox: "0 0 20 20", "aria-hidden": true }, svg("path", { d: ICONS[name] }));
    const step = (name, label) =>
      html("button", { class: `icon ${name}`, "aria-label": label, title: label, onclick: actions[name] }, icon(name));
    this.play = html("button", { class: "play", onclick: actions.play }, icon("play"), html("span"));
    const scrub = () => actions.scrub(Number(this.scrubber.value));
    this.scrubber = html("input", { type: "range", min: 0, "aria-label": "Step", oninput: scrub });
    this.counter = html("span", { class: "counter" });
    const speeds = SPEEDS.map((speed) => html("option", { value: speed, selected: speed === 1 ? "" : null }, `${speed}×`));
    this.speed = html("select", { "aria-label": "Speed" }, speeds);
    const button = (name, attributes, text) => {
      const onclick = () => {
        this.closeMenus();
        actions[name]();
      };
      return html("button", { name, onclick, ...attributes }, text);
    };
    this.switches = Object.entries(SWITCHES).map(([name, [text, title]]) => button(name, { class: "switch", title }, text));
    this.savers = Object.entries(SAVERS).map(([name, text]) => button(name, {}, text));
    this.shown = html("div", { class: "switches" });
    this.folded = html("span");
    const menu = (title, ...contents) =>
      html("details", { class: "menu", name: "menu" }, html("summary", { class: "switch" }, title), html("div", {}, contents));
    this.menus = [menu("View", this.folded, html("label", {}, "Speed", this.speed)), menu("Save", this.savers)];
    const steps = [step("first", "Go to the start"), step("back", "Step back"), step("forward", "Step forward"), step("last", "Go to the end")];
    this.element = html(
      "div",
      { class: "toolbar" },
      html("div", { class: "transport" }, this.play, steps, this.scrubber, this.counter),
      html("div", { class: "switches" }, this.shown, this.menus),
    );
  }

  closeMenus() {
    for (const menu of this.menus) {
      if (menu.matches(":focus-within")) menu.firstChild.focus();
      menu.open = false;
    }
  }

  show({ model, timeline, playing, zoomed, projecting, offline }) {
    const label = playing ? "Pause" : "Play";
    Object.assign(this.play, { title: `${label} (space)` });
    this.play.lastChild.textContent = label;
    this.play.querySelector("path").setAttribute("d", playing ? ICONS.pause : ICONS.play);
    this.counter.textContent = `cell ${Math.min(timeline.step, model.cellCount)} of ${model.cellCount}`;
    this.counter.style.minWidth = `${6 + 2 * String(model.cellCount).length}ch`;
    const scrubbed = { max: timeline.lastStep, value: timeline.step, ariaValueText: this.counter.textContent };
    Object.assign(this.scrubber, scrubbed);
    const pressed = { zoom: zoomed, projector: projecting };
    const useless = { gold: model.gold == null, zoom: model.size < 6 && !model.narration.exhaustive };
    const atHand = { predict: true, table: model.narration.exhaustive, code: !model.narration.exhaustive };
    for (const button of this.switches) {
      const isOn = pressed[button.name] ?? timeline.modes.has(button.name);
      Object.assign(button, { ariaPressed: isOn, hidden: useless[button.name] ?? false });
      // What is switched on comes out of the menu, so that the way to switch it off is in sight.
      const place = atHand[button.name] || isOn ? this.shown : this.folded;
      if (button.parentNode === place) continue;
      const hadFocus = button.matches(":focus");
      place.append(button);
      if (hadFocus) this.menus[0].firstChild.focus();
    }
    this.savers.at(-1).hidden = offline;
    for (const button of this.savers) {
      const title = whyNotSaved(button.name, model, timeline) || "";
      Object.assign(button, { title, disabled: Boolean(title) });
    }
  }
}

function whyNotSaved(name, model, timeline) {
  if (name.startsWith("saveTree")) return model.passes[timeline.pass].tree == null && "No tree was found";
  const { chart, steps } = DOCUMENTS.mostWords;
  const most = { saveLatex: chart, saveFrames: steps, saveOverlays: steps }[name];
  return model.size > most && `For sentences of up to ${most} words`;
}

export function handleKey(event, actions) {
  const { key, target } = event;
  const pressesButton = key === " " && target.matches("button, summary");
  if (event.ctrlKey || event.metaKey || event.altKey || pressesButton || target.matches("select")) return;
  if (event.shiftKey && key in CELL_KEYS) actions.moveCell(...CELL_KEYS[key]);
  else if (key in KEYS) actions[KEYS[key]]();
  else return;
  event.preventDefault();
  event.stopPropagation();
}
