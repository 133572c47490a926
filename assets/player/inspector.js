// Inside one cell: its candidates as ranked bars, why each was kept or dropped, and the chosen one's tree.

const NOISE_DEVIATIONS = 2;
const DROPPED_AT_FIRST = 3;
const BEST_LABEL_KEY = [
  "A cell stands over the words that it covers. It shows its best label, that tree's score, and how many more it keeps.",
  "× marks a cell where every candidate was dropped.",
];
const LISTING_KEY = [
  "Cell [i, j] holds every label that covers the words between positions i and j.",
  "VP ← V ₂ NP is a back-pointer: this VP is a V up to position 2, then an NP.",
];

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
    const indexed = cell && model.narration.exhaustive && `[${cell.start}, ${cell.end}]`;
    setChildren(this.heading, html("b", {}, cell ? quoted(model, cell) : "Reading the chart"), html("span", {}, indexed || place));
    if (!cell) setChildren(this.list, chartKey(model));
    else setChildren(this.list, concealed ? question(model, timeline, this.onGuess) : this.ranking(model, timeline, scene));
    const decided = candidate && scene.move.line === "keep";
    const why = decided && html("p", {}, reason(model, cell, candidate));
    setChildren(this.detail, why, candidate && partialTree(model, candidate));
    setChildren(this.key, !model.narration.exhaustive && barKey(scene.listed));
    if (timeline.chosen) this.reveal(this.list.querySelector('.row[aria-pressed="true"]'));
    if (hadFocus) (this.list.querySelector('[aria-pressed="true"]') ?? this.list).focus({ preventScroll: true });
  }

  /** Scrolls the list, and never the page. */
  reveal(row) {
    const overhang = row && row.getBoundingClientRect().bottom - this.list.getBoundingClientRect().bottom;
    if (overhang > 0) this.list.scrollTop += overhang + 4;
  }

  ranking(model, timeline, scene) {
    const { cell, listed, move } = scene;
    const decided = move.line === "keep";
    const note = (text, kind = "") => text && html("p", { class: `note ${kind}` }, text);
    const kinds = [...(model.narration.exhaustive ? [["tag", "tree"]] : [["tag"], ["tree"]]), ["incomplete item"]];
    const groups = kinds.map((alike) => listed.filter((one) => alike.includes(one.kind)));
    return [
      timeline.guess != null && !timeline.opened && judged(model, timeline.pass, cell, timeline.guess),
      timeline.modes.has("gold") && decided && note(`★ ${goldNote(model, cell)}`, "gold-note"),
      groups.map((group) => group.length > 0 && this.group(model, scene, group, timeline.modes.has("gold"))),
      decided &&
        (cell.tried ? note(omissions(cell)) : [note(model.narration.exhaustive ? "No rule applies here." : "No candidate was tried here.", "verdict"), chartKey(model)]),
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
    const { exhaustive } = model.narration;
    const likeliest = Math.max(...candidates.map((one) => one.score));
    const length = (one) => (exhaustive && one.score != null ? 10 ** (one.score - likeliest) : one.score);
    const scoreScale = scaleOver(candidates.map((one) => length(one) ?? 0));
    const showsRule = model.narration.scored_lines.includes(move.line);
    const showsScore = showsRule && move.line !== "filter";
    const room = candidates.filter((one) => one.survives).length + DROPPED_AT_FIRST;
    const shown = candidates.filter((one, place) => this.unfolded || place < room || one.isGold || one === chosen);
    const folded = candidates.length - shown.length;
    const more = folded > 0 && html("button", { class: "more", onclick: this.unfold }, `Show ${folded} more`);
    const rows = shown.map((one) => {
      const fate = (move.line === "keep" || (showsRule && one.fate === "filtered")) && FATES[one.fate];
      const rule = ruleText(model, one, exhaustive);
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
        bar(showsScore ? length(one) : null, scoreScale, null, exhaustive && probability(one.score)),
      );
    });
    const names = model.narration.columns;
    const columns = ["", exhaustive && candidates[0].complete ? "back-pointers" : `${candidates[0].kind}s`, ...names.slice(tested.length ? 0 : 1)].map((text) =>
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
}

/** Maps a value to a percentage of a bar's track, over a range that holds zero and all the values. */
function scaleOver(values) {
  const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
  return (value) => (100 * (value - low)) / (high - low || 1);
}

function bar(value, scale, test, text) {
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
  const number = html("span", { class: "number" }, value != null && (text || figure(value)));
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
    ...(model.narration.exhaustive ? LISTING_KEY : BEST_LABEL_KEY),
    ...model.narration.key,
    "Keys: space plays, ← and → step, Home and End jump, and Shift with an arrow moves between cells.",
  ];
  return notes.map((text) => text && html("p", { class: "note" }, text));
}
