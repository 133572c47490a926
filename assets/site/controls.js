// A scene's controls on a site. An element stays from scene to scene, so typing and dragging go on while it changes.
/* global html, setChildren */
/* exported drawControl */

const TYPING_PAUSE_MILLISECONDS = 800;

/** `use` has `options`, `choose(value, place)`, `isReady(place)`, `canType` and `isWaiting`. */
function drawControl(part, use, earlier) {
  const draw = { slider: drawSlider, menu: drawSelect, toggle: drawToggle, line: drawBox, lines: drawBox, number: drawBox }[part.control] ?? drawButtons;
  const className = `control ${part.control} st-key-${part.key}`;
  const element = earlier?.className === className ? earlier : html(draw === drawButtons ? "div" : "label", { class: className }, html("span"));
  element.title = part.meaning;
  Object.assign(element.firstChild, { className: part.isLabelled ? "label" : "unseen", textContent: part.label });
  draw(element, part, use);
  return element;
}

function fieldOf(element, make) {
  if (element.children.length === 1) element.append(...[make()].flat());
  return element.children[1];
}

function drawBox(element, part, { choose, canType, isWaiting }) {
  const isLines = part.control === "lines";
  const kind = { autocomplete: "off", autocapitalize: "off", spellcheck: "false", inputmode: part.control === "number" ? "decimal" : null };
  const field = fieldOf(element, () => html(isLines ? "textarea" : "input", kind));
  Object.assign(field, { readOnly: !canType, disabled: part.isOff, placeholder: part.placeholder ?? "" });
  if (isLines) field.rows = part.height ? Math.round(part.height / 20) : Math.min(Math.max(part.value.split("\n").length + 1, 4), 16);
  const send = () => {
    clearTimeout(field.pause);
    if (!field.isUnsent) return;
    field.isUnsent = false;
    choose(field.value);
  };
  const isUnderHands = field.isUnsent || isWaiting || (field.value === part.asTyped && field.value !== "");
  if (!isUnderHands && field.value !== part.value) field.value = part.value;
  field.oninput = () => {
    field.isUnsent = true;
    clearTimeout(field.pause);
    if (isLines) field.pause = setTimeout(send, TYPING_PAUSE_MILLISECONDS);
  };
  field.onblur = send;
  field.onkeydown = (event) => void (event.key === "Enter" && !event.isComposing && (!isLines || event.ctrlKey || event.metaKey) && send());
}

function drawSlider(element, part, { options, choose, isWaiting }) {
  const input = fieldOf(element, () => [html("input", { type: "range" }), html("output")]);
  const show = () => (input.nextSibling.textContent = input.ariaValueText = options[input.value][1]);
  const isMoved = isWaiting && Number(input.max) === options.length - 1;
  Object.assign(input, { max: options.length - 1, disabled: part.isOff || options.length === 1 });
  if (!isMoved) input.value = options.findIndex(([value]) => value === part.value);
  input.oninput = () => show() && choose(options[input.value][0], Number(input.value));
  show();
}

function drawSelect(element, part, { options, choose, isReady }) {
  const select = fieldOf(element, () => html("select"));
  setChildren(select, options.map(([value, title], place) => html("option", { value, disabled: isReady(place) ? null : "" }, title)));
  Object.assign(select, { value: part.value, disabled: part.isOff, onchange: () => choose(select.value, select.selectedIndex) });
}

function drawToggle(element, part, { choose, isReady }) {
  const box = fieldOf(element, () => html("input", { type: "checkbox" }));
  const isOn = part.value === "1";
  Object.assign(box, { checked: isOn, disabled: part.isOff || !isReady(Number(!isOn)) });
  box.onchange = () => choose(String(Number(box.checked)), Number(box.checked));
}

function drawButtons(element, part, { options, choose, isReady }) {
  const row = fieldOf(element, () => html("div", { class: "buttons" }));
  const [isMany, chosen] = [part.control === "pills", [part.value].flat()];
  const switched = (value) => (chosen.includes(value) ? chosen.filter((each) => each !== value) : [...chosen, value]);
  Object.assign(element, { role: "group", ariaLabel: part.label || null });
  setChildren(row, options.map(([value, title], place) => html("button", {
    class: isReady(place) ? null : "unready", "aria-current": chosen.includes(value) || null, disabled: part.isOff ? "" : null,
    "data-key": `${part.key}-${place}`, onclick: () => choose(isMany ? switched(value) : value, place),
  }, title || "–")));
}
