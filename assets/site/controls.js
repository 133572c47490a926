// A scene's controls on a site. Each option is a pick; boxes for typing only show their text.
/* global html */
/* exported drawControl */

const NEEDS_APP = "This needs the app: see the foot of this page.";

/** `choose` takes an option's place, and `isReady` tells whether that option was worked out ahead. */
function drawControl(part, titles, choose, isReady, earlier) {
  if (part.control === "slider") return drawSlider(part, titles, choose, earlier);
  const label = html("span", { class: part.isLabelled ? "label" : "unseen" }, part.label);
  const attributes = { class: `control ${part.control} st-key-${part.key}`, title: part.meaning || null };
  if (titles.length === 0) {
    const box = { readonly: "", title: NEEDS_APP, placeholder: part.placeholder };
    const rows = Math.min(part.value.split("\n").length + 1, 16);
    const field = part.control === "lines" ? html("textarea", { ...box, rows }, part.value) : html("input", { ...box, value: part.value });
    return html("label", attributes, label, field);
  }
  if (part.control === "menu") {
    const option = (title, index) => html("option", { selected: index === part.value ? "" : null, disabled: isReady(index) ? null : "" }, title);
    const onchange = ({ target }) => choose(target.selectedIndex);
    return html("label", attributes, label, html("select", { onchange, "data-key": part.key }, titles.map(option)));
  }
  const button = (title, index) => html("button", {
    class: isReady(index) ? null : "unready", "aria-current": index === part.value || null, "data-key": `${part.key}-${index}`,
    onclick: () => choose(index),
  }, title);
  return html("div", { ...attributes, role: "group", "aria-label": part.label || null }, label, html("div", { class: "buttons" }, titles.map(button)));
}

/** The earlier element stays, so that a drag goes on while the scene changes. */
function drawSlider(part, titles, choose, earlier) {
  const element = earlier?.querySelector?.(`input[name="${part.key}"]`)?.parentElement === earlier && earlier
    ? earlier
    : html("label", { class: "control slider", title: part.meaning }, html("span", { class: "label" }, part.label), html("input", { type: "range", name: part.key }), html("output"));
  const [, input, shown] = element.children;
  const show = () => (shown.textContent = input.ariaValueText = titles[input.value]);
  Object.assign(input, { max: titles.length - 1, disabled: titles.length === 1 });
  input.value = part.value;
  input.oninput = () => show() && choose(Number(input.value));
  show();
  return element;
}
