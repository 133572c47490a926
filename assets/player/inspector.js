// Inside one cell: its candidates as ranked bars, why each was kept or dropped, and the chosen one's tree.

const NOISE_DEVIATIONS = 2;
const DROPPED_AT_FIRST = 3;

class Inspector {
  constructor({ onChoose, onGuess }) {
    Object.assign(this, { onChoose, onGuess });
    this.heading = html("div", { class: "heading" });
    this.list = html("div", { class: "candidates", role: "group", "aria-label": "Candidates", tabindex: 0 });
    this.key = html("p", { class: "note key" });
    this.detail = html("div", { class: "chosen" });
    const frame = { class: "inspector panel", role: "group", "aria-label": "Inside the cell" };
    this.element = html("div", frame, this.heading, this.list, this.key, this.detail);
  }

  show(model, timeline, scene) {
    const { cell, candidate, concealed } = scene;
    const hadFocus = this.list.matches(":focus-within");
    if (cell !== this.cell) [this.cell, this.unfolded, this.list.scrollTop] = [cell, false, 0];
    this.unfold = () => {
      this.unfolded = true;
      this.show(model, timeline, scene);
    };
    const place = cell && (cell.end - cell.start > 1 ? `words ${cell.start + 1}–${cell.end}` : `word ${cell.end}`);
    setChildren(this.heading, html("b", {}, cell ? quoted(model, cell) : "Reading the chart"), html("span", {}, place));
    if (!cell) setChildren(this.list, chartKey(model));
    else setChildren(this.list, concealed ? this.question(model, timeline) : this.ranking(model, timeline, scene));
    const decided = candidate && scene.move.line === "keep";
    const why = decided && html("p", {}, reason(model, cell, candidate));
    setChildren(this.detail, why, candidate && partialTree(model, candidate));
    setChildren(this.key, barKey(scene.listed));
    if (hadFocus) (this.list.querySelector('[aria-pressed="true"]') ?? this.list).focus({ preventScroll: true });
  }

  ranking(model, timeline, scene) {
    const { cell, listed, move } = scene;
    const decided = move.line === "keep";
    const note = (text, kind = "") => text && html("p", { class: `note ${kind}` }, text);
    const groups = ["tag", "tree", "dotted item"].map((kind) => listed.filter((one) => one.kind === kind));
    return [
      timeline.guess != null && !timeline.opened && note(judged(timeline.guess, cell), "verdict"),
      timeline.modes.has("gold") && decided && note(`★ ${goldNote(model, cell)}`, "gold-note"),
      groups.map((group) => group.length > 0 && this.group(model, scene, group, timeline.modes.has("gold"))),
      decided &&
        (cell.tried ? note(omissions(cell)) : [note("No candidate was tried here.", "verdict"), chartKey(model)]),
    ];
  }

  group(model, { move, candidate: chosen }, candidates, showsGold) {
    const tested = candidates.filter((one) => one.ruleScore != null);
    const reach = (one) => [
      one.ruleScore,
      one.threshold ?? 0,
      NOISE_DEVIATIONS * one.noise,
      -NOISE_DEVIATIONS * one.noise,
    ];
    const ruleScale = scaleOver(tested.flatMap(reach));
    const scoreScale = scaleOver(candidates.map((one) => one.score ?? 0));
    const showsRule = model.narration.scored_lines.includes(move.line);
    const showsScore = showsRule && move.line !== "filter";
    const room = candidates.filter((one) => one.survives).length + DROPPED_AT_FIRST;
    const shown = candidates.filter((one, place) => this.unfolded || place < room || one.isGold || one === chosen);
    const folded = candidates.length - shown.length;
    const more = folded > 0 && html("button", { class: "more", onclick: this.unfold }, `Show ${folded} more`);
    const rows = shown.map((one) => {
      const fate = (move.line === "keep" || (showsRule && one.fate === "filtered")) && FATES[one.fate];
      const rule = ruleText(model, one);
      const kind = fate ? one.fate : "undecided";
      return html(
        "button",
        { class: `row ${kind}`, "aria-pressed": one === chosen, title: rule, onclick: () => this.onChoose(one) },
        html(
          "span",
          { class: "sign", role: "img", "aria-label": fate?.name ?? "undecided", title: fate?.name },
          fate?.sign,
        ),
        html("span", { class: "rule" }, showsGold && one.isGold && "★ ", rule),
        tested.length > 0 && bar(showsRule ? one.ruleScore : null, ruleScale, one),
        bar(showsScore ? one.score : null, scoreScale),
      );
    });
    const names = model.narration.columns;
    const columns = ["", `${candidates[0].kind}s`, ...names.slice(tested.length ? 0 : 1)].map((text) =>
      html("span", {}, text),
    );
    return html(
      "div",
      { class: tested.length ? "table" : "table untested" },
      html("div", { class: "row head" }, columns),
      rows,
      more,
    );
  }

  question(model, { cell, pass }) {
    const bestOver = (start, end) => model.cell(pass, model.cellNumber(start, end)).best;
    const named = (one) => (one.complete ? one.label : `${ruleText(model, one)}`);
    const pairs = [];
    for (let split = cell.start + 1; split < cell.end; split++) {
      const [left, right] = [bestOver(cell.start, split), bestOver(split, cell.end)];
      if (left && right?.complete) pairs.push(`${named(left)} + ${right.label}`);
    }
    const nearby = model.answer(pass).filter((node) => node.end - node.start > 1 === cell.end - cell.start > 1);
    const labels = [cell.best ?? [], nearby, cell.candidates].flat().map((one) => one.label);
    const choices = [...[...new Set(labels)].slice(0, 5).sort(), ""];
    const choice = (label) =>
      html("button", { class: "choice", onclick: () => this.onGuess(label) }, label || "no tree");
    return [
      html("p", { class: "note verdict" }, "Which label will rank first in this cell?"),
      pairs.length > 0 && html("p", { class: "note" }, `Best trees that meet here: ${pairs.slice(0, 8).join(";  ")}`),
      html("div", { class: "choices" }, choices.map(choice)),
      html(
        "div",
        { class: "choices" },
        html("button", { class: "choice", onclick: () => this.onGuess(null) }, "Reveal"),
      ),
    ];
  }
}

function judged(guess, { best }) {
  const truth = best?.complete ? best.label : "";
  const outcome = truth ? `${truth} ranks first` : "no tree is kept";
  return guess === truth ? `✓ Right: ${outcome}.` : `✕ You said ${guess || "no tree"}, but ${outcome}.`;
}

/** Maps a value to a percentage of a bar's track, over a range that holds zero and all the values. */
function scaleOver(values) {
  const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
  return (value) => (100 * (value - low)) / (high - low || 1);
}

function bar(value, scale, test) {
  const stretch = (kind, from, to) => {
    const [left, right] = [scale(Math.min(from, to)), scale(Math.max(from, to))];
    const piece = html("i", { class: kind });
    Object.assign(piece.style, { left: `${left}%`, width: `${right - left}%` });
    return piece;
  };
  const band = test && NOISE_DEVIATIONS * test.noise;
  const pieces = value != null && [
    test && stretch("noise", -band, band),
    stretch("fill", 0, value),
    test?.threshold != null && stretch("threshold", test.threshold, test.threshold),
  ];
  const number = html("span", { class: "number" }, value != null && figure(value));
  return html("span", { class: "bar" }, html("span", { class: "track" }, pieces), number);
}

function barKey(listed) {
  const entry = (mark, text, title) => html("span", { title }, mark, ` ${text}`);
  const fates = Object.entries(FATES).filter(([fate]) => listed.some((one) => one.fate === fate));
  const band = `${NOISE_DEVIATIONS} standard deviations around zero: what a rule that is not in the vector may score`;
  return [
    fates.map(([, { sign, brief, name }]) => entry(sign, brief, name)),
    listed.some((one) => one.threshold != null) && entry(html("i", { class: "threshold" }), "threshold"),
    listed.some((one) => one.ruleScore != null) && entry(html("i", { class: "noise" }), "noise band", band),
  ];
}

function chartKey(model) {
  const notes = [
    "A cell stands over the words that it covers. It shows its best label, that tree's score, and how many more it keeps.",
    "× marks a cell where every candidate was dropped.",
    ...model.narration.key,
    "Keys: space plays, ← and → step, Home and End jump, and Shift with an arrow moves between cells.",
  ];
  return notes.map((text) => text && html("p", { class: "note" }, text));
}
