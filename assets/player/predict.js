// Predict mode: the question about a hidden cell, and what was right or wrong in the answer.
/* global html, quoted, ruleText */

const MOST_CHOICES = 14;
const MOST_PAIRS = 8;

export function question(model, timeline, onGuess) {
  const choice = (text, onclick) => html("button", { class: "choice", onclick }, text);
  const ask = model.narration.exhaustive ? askForEveryLabel : askForTheBest;
  return ask(model, timeline, onGuess, choice, choice("Reveal", () => onGuess(null)));
}

/** Paragraphs on a guess: one label or "" for a decoder, a list of labels for a textbook chart. */
export function judged(model, pass, cell, guess) {
  const note = (text, kind = "") => html("p", { class: `note ${kind}` }, text);
  if (!model.narration.exhaustive) {
    const truth = cell.best?.complete ? cell.best.label : "";
    const outcome = truth ? `${truth} ranks first` : "no tree is kept";
    return note(guess === truth ? `✓ Right: ${outcome}.` : `✕ You said ${guess || "no tree"}, but ${outcome}.`, "verdict");
  }
  const labels = labelsIn(cell);
  const missing = labels.filter((label) => !guess.includes(label));
  const extra = guess.filter((label) => !labels.includes(label));
  const items = begunIn(model, cell).join(", ");
  const none = items ? `no label is finished here, and the cell holds only ${items}` : cell.tried ? "no label is finished here" : "the cell stays empty";
  if (!missing.length && !extra.length) return note(`✓ Right: ${labels.join(", ") || none}.`, "verdict");
  const way = (label) => cell.kept.find((one) => one.complete && one.label === label);
  return [
    note("✕ Not quite.", "verdict"),
    missing.map((label) => note(`Missing ${label}: ${whyThere(model, way(label))}.`, "feedback")),
    extra.map((label) => note(`Not ${label}: ${whyNot(model, pass, cell, label)}.`, "feedback")),
  ];
}

function askForTheBest(model, { cell, pass }, onGuess, choice, reveal) {
  const named = (one) => (one.complete ? one.label : ruleText(model, one));
  const pairs = neighbours(model, pass, cell)
    .filter(([left, right]) => left.best && right.best?.complete)
    .map(([left, right]) => `${named(left.best)} + ${right.best.label}`);
  const nearby = model.answer(pass).filter((node) => node.end - node.start > 1 === cell.end - cell.start > 1);
  const labels = [cell.best ?? [], nearby, cell.candidates].flat().map((one) => one.label);
  const choices = [...[...new Set(labels)].slice(0, 5).sort(), ""];
  return [
    html("p", { class: "note verdict" }, "Which label will rank first in this cell?"),
    pairs.length > 0 && html("p", { class: "note" }, `Best trees that meet here: ${pairs.slice(0, MOST_PAIRS).join(";  ")}`),
    html("div", { class: "choices" }, choices.map((label) => choice(label || "no tree", () => onGuess(label)))),
    html("div", { class: "choices" }, reveal),
  ];
}

function askForEveryLabel(model, { cell, pass }, onGuess, choice, reveal) {
  const others = [...model.passes[pass].rows.keys()].flatMap((number) => labelsIn(model.cell(pass, number)));
  const own = labelsIn(cell);
  const labels = [...new Set([...own, ...others])].slice(0, Math.max(MOST_CHOICES, own.length + 3)).sort();
  const toggles = labels.map((label) => {
    const button = choice(label, () => (button.ariaPressed = button.ariaPressed !== "true"));
    button.ariaPressed = false;
    return button;
  });
  const check = choice("Check", () => onGuess(labels.filter((_, index) => toggles[index].ariaPressed === "true")));
  check.classList.add("primary");
  const pairs = meetings(model, pass, cell);
  return [
    html("p", { class: "note verdict" }, "Which labels go in this cell? Pick all, or none."),
    pairs && html("p", { class: "note" }, `Meeting here: ${pairs}`),
    html("div", { class: "choices" }, toggles),
    html("div", { class: "choices" }, check, reveal),
  ];
}

function labelsIn(cell) {
  return [...new Set(cell.kept.filter((one) => one.complete).map((one) => one.label))];
}

/** The two cells that meet at each split. */
function neighbours(model, pass, { start, end }) {
  const over = (from, to) => model.cell(pass, model.cellNumber(from, to));
  return Array.from({ length: end - start - 1 }, (_, at) => [over(start, start + at + 1), over(start + at + 1, end)]);
}

function begunIn(model, cell) {
  const dotted = (one) => `${model.childrenOf(one).map((child) => child.label).join(" ")} •`;
  return [...new Set(cell.kept.filter((one) => !one.complete).map(dotted))];
}

/** In CYK+, a rule goes on from an incomplete item on the left, with a label or a word on the right. */
function meetings(model, pass, cell) {
  const orWord = (right) => (labelsIn(right).length || right.end - right.start > 1 ? labelsIn(right) : [quoted(model, right)]);
  return neighbours(model, pass, cell)
    .map(([left, right]) => (model.narration.dotted ? [begunIn(model, left), orWord(right)] : [labelsIn(left), labelsIn(right)]))
    .filter(([left, right]) => left.length && right.length)
    .slice(0, MOST_PAIRS)
    .map((sides) => sides.map((labels) => (labels.length > 1 ? `{${labels.join(", ")}}` : labels[0])).join(" + "))
    .join(";  ");
}

function whyThere(model, candidate) {
  const children = model.childrenOf(candidate);
  const found = children.filter((child) => !child.isWord).map((child) => `${child.label} covers ${quoted(model, child)}`);
  const rule = `the rule ${ruleText(model, candidate)} applies`;
  const because = found.length ? `${found.join(" and ")}, so ${rule}` : rule;
  return candidate.via ? `${because} (${candidate.via})` : because;
}

function whyNot(model, pass, cell, label) {
  if (cell.end - cell.start === 1) return `no rule leads from ${label} to ${quoted(model, cell)}`;
  const pairs = meetings(model, pass, cell);
  if (pairs) return `no rule for ${label} fits what meets here: ${pairs}`;
  if (neighbours(model, pass, cell).every((sides) => sides.some((side) => !side.tried))) return "at every split, one of the two sides is empty";
  return model.narration.dotted ? "no split has a begun rule on its left and a finished label on its right" : `no rule for ${label} fits what meets here`;
}
