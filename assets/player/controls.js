// The toolbar and the keyboard. Both only name actions; the player carries them out.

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
  gold: ["Gold cells", "Outline the cells of the original tree (G)"],
  code: ["Algorithm", "Show the algorithm, and step through it line by line (A)"],
  predict: ["Predict", "Hide each cell until you have guessed it (P)"],
  zoom: ["Zoom", "Enlarge the cells, and scroll (Z)"],
  projector: ["Projector", "Fill the screen, in large type (F)"],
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
  z: "zoom",
  f: "projector",
  Escape: "leave",
};
const CELL_KEYS = { ArrowLeft: [-1, -1], ArrowRight: [1, 1], ArrowUp: [0, 1], ArrowDown: [0, -1] };

class Controls {
  constructor(actions) {
    const transport = (name, label) => {
      const icon = svg("svg", { viewBox: "0 0 20 20", "aria-hidden": true }, svg("path", { d: ICONS[name] }));
      return html("button", { class: `icon ${name}`, "aria-label": label, title: label, onclick: actions[name] }, icon);
    };
    this.play = transport("play", "Play");
    this.scrubber = html("input", {
      type: "range",
      min: 0,
      "aria-label": "Step",
      oninput: () => actions.scrub(Number(this.scrubber.value)),
    });
    this.counter = html("span", { class: "counter" });
    const speeds = SPEEDS.map((speed) =>
      html("option", { value: speed, selected: speed === 1 ? "" : null }, `${speed}×`),
    );
    this.speed = html("select", { "aria-label": "Speed", title: "Speed" }, speeds);
    this.switches = Object.entries(SWITCHES).map(([name, [text, title]]) =>
      html("button", { class: "switch", name, title, onclick: actions[name] }, text),
    );
    const saver = (name, text) => {
      const onclick = () => {
        this.menu.open = false;
        actions[name]();
      };
      return html("button", { name, onclick }, text);
    };
    this.savePage = saver("savePage", "Player as offline HTML");
    const savers = html("div", {}, saver("saveSvg", "Chart as SVG"), saver("savePng", "Chart as PNG"), this.savePage);
    this.menu = html("details", { class: "menu" }, html("summary", { class: "switch" }, "Save"), savers);
    const moving = [transport("first", "Go to the start"), transport("back", "Step back"), this.play];
    moving.push(transport("forward", "Step forward"), transport("last", "Go to the end"));
    this.element = html(
      "div",
      { class: "toolbar" },
      html("div", { class: "transport" }, moving, this.scrubber, this.counter, this.speed),
      html("div", { class: "switches" }, this.switches, this.menu),
    );
  }

  show({ model, timeline, playing, zoomed, projecting, offline }) {
    const label = playing ? "Pause" : "Play";
    Object.assign(this.play, { ariaLabel: label, title: `${label} (space)` });
    this.play.querySelector("path").setAttribute("d", playing ? ICONS.pause : ICONS.play);
    const cells = Math.min(timeline.step, model.cellCount);
    this.counter.textContent = `cell ${cells} of ${model.cellCount}`;
    this.counter.style.minWidth = `${6 + 2 * String(model.cellCount).length}ch`;
    Object.assign(this.scrubber, {
      max: timeline.lastStep,
      value: timeline.step,
      ariaValueText: this.counter.textContent,
    });
    const pressed = { zoom: zoomed, projector: projecting };
    const useless = { gold: model.gold == null, zoom: model.size < 6 };
    for (const button of this.switches) {
      button.ariaPressed = pressed[button.name] ?? timeline.modes.has(button.name);
      button.hidden = useless[button.name] ?? false;
    }
    this.savePage.hidden = offline;
  }
}

function handleKey(event, actions) {
  const { key, target } = event;
  const pressesButton = key === " " && target.matches("button, summary");
  if (event.ctrlKey || event.metaKey || event.altKey || pressesButton || target.matches("select")) return;
  if (event.shiftKey && key in CELL_KEYS) actions.moveCell(...CELL_KEYS[key]);
  else if (key in KEYS) actions[KEYS[key]]();
  else return;
  event.preventDefault();
  event.stopPropagation();
}
