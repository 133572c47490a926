// Everything that the player says about a step or a candidate.

const FATES = {
  kept: { sign: "✓", brief: "kept", name: "kept" },
  variety: { sign: "◇", brief: "other root", name: "kept for its other root" },
  pruned: { sign: "↓", brief: "outranked", name: "outranked" },
  filtered: { sign: "✕", brief: "filtered", name: "under the threshold" },
};

function figure(value) {
  if (value == null) return "";
  const size = Math.abs(value);
  const digits = size >= 100 ? 0 : size >= 10 ? 1 : size >= 0.01 || size === 0 ? 2 : 3;
  const text = size >= 1e5 || (size > 0 && size < 0.001) ? value.toExponential(0) : value.toFixed(digits);
  return text.replace("-", "−");
}

/** Of a probability's base-10 logarithm. */
function probability(logarithm, digits = 3) {
  if (logarithm == null) return "";
  // A half goes up, as on paper, though it may have arrived a hair short.
  logarithm += 2e-7 * Math.max(1, -logarithm);
  if (logarithm > -4) return String(Number((10 ** logarithm).toPrecision(digits)));
  const [mantissa, carry] = (10 ** (logarithm - Math.floor(logarithm))).toExponential(digits - 1).split("e");
  return `${Number(mantissa)}e−${-Math.floor(logarithm) - Number(carry)}`;
}

/** Two numbers that are compared, with as many digits as it takes to tell them apart. */
function toldApart(a, b) {
  if (a == null || b == null || a === b || figure(a) !== figure(b)) return [figure(a), figure(b)];
  const digits = [3, 4, 5, 6].find((more) => a.toPrecision(more) !== b.toPrecision(more)) ?? 7;
  return [a.toPrecision(digits), b.toPrecision(digits)];
}

function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

function quoted(model, { start, end }) {
  const words = model.words.slice(start, end).map((word) => shortened(word, 24));
  return `“${(words.length > 7 ? [...words.slice(0, 3), "…", ...words.slice(-3)] : words).join(" ")}”`;
}

function ruleText(model, candidate, withSpans = false) {
  const span = (child) => (withSpans && !child.isWord && candidate.split != null ? `[${child.start},${child.end}]` : "");
  const children = model.childrenOf(candidate).map((child) => child.label + span(child));
  const right = (candidate.complete ? children : [...children, "•", ...candidate.awaited]).join(" ");
  return candidate.label ? `${candidate.label} → ${right}` : right;
}

function origin(model, { start, end, split }) {
  return `${quoted(model, { start, end: split })} + ${quoted(model, { start: split, end })}`;
}

/** Why a candidate was kept or dropped. */
function reason(model, cell, candidate) {
  const { reasons } = model.narration;
  const { fate, kind, complete, ruleScore, threshold, noise, score } = candidate;
  const rank = 1 + cell.candidates.filter((rival) => rival.kind === kind && (rival.score ?? -Infinity) > score).length;
  const template = (ruleScore == null && reasons.unscored) || (!complete && reasons[`${fate} dotted`]) || reasons[fate];
  const [scored, needed] = toldApart(ruleScore, threshold);
  const values = { kind, rank, score: figure(score), ruleScore: scored, threshold: needed, note: candidate.note ?? "" };
  const close = fate === "filtered" && threshold - ruleScore < 2 * noise && reasons.close;
  return [filledIn(template, values), close].filter(Boolean).join(" ");
}

function filledIn(template, values) {
  return template.replace(/\{(\w+)\}/g, (whole, name) => values[name] ?? whole);
}

function omissions(cell) {
  const counts = Object.entries(cell.omitted).map(
    ([fate, count]) => `${count.toLocaleString("en")} ${FATES[fate].name}`,
  );
  return counts.length ? `Not listed: ${counts.join(", ")}.` : "";
}

function goldNote(model, cell) {
  if (!cell.gold.length) return "The gold tree has no node over these words.";
  const wanted = ruleText(model, { ...cell.gold[0], complete: true });
  return `The gold tree has ${wanted} here, and that subtree was ${model.keepsGold(cell) ? "" : "not "}kept.`;
}

function caption(model, timeline, scene) {
  const { cell, move, listed, candidate } = scene;
  if (scene.showsAnswer) return answerCaption(model, timeline);
  if (!cell) return openingCaption(model, timeline.pass);
  const words = quoted(model, cell);
  if (scene.concealed) return `Predict this cell: ${model.narration.exhaustive ? "which labels cover" : "what will rank first over"} ${words}? Step forward to reveal it.`;
  if (model.narration.exhaustive && move.line === "tags") return `The lexicon gives ${words} ${counted(listed.length, "label")}.`;
  const passing = listed.filter((one) => one.fate !== "filtered").length;
  const byLine = {
    span: () => `The next cell covers ${words}.`,
    tags: () => `Tags are tried over ${words}, and ${candidate.label} leads.`,
    join: () => `Joining ${origin(model, candidate)} gives ${counted(listed.length, "listed candidate")}.`,
    filter: () => `Is each rule in the vector? ${passing} of ${listed.length} listed beat the threshold.`,
    weigh: () => `With all nodes refitted to the vector, ${passing} of ${listed.length} here beat the threshold.`,
    score: () => `What passed is scored whole, with the trees under it: ${counted(listed.length, "candidate")}.`,
    unary: () => `Starting from a single tree of this cell gives ${counted(listed.length, "candidate")}.`,
    keep: () => cellCaption(model, cell, candidate),
  };
  return byLine[move.line]();
}

function cellCaption(model, cell, candidate) {
  const words = quoted(model, cell);
  if (!candidate) return `Nothing is built over ${words}: ${model.narration.exhaustive ? "no rule fits" : "the cells below offer no pair worth trying"}.`;
  const tried = counted(cell.tried, "candidate");
  if (!cell.best) return `Nothing is kept over ${words}: ${tried} tried, and none holds up.`;
  const kept = cell.kept.length + (cell.omitted.kept ?? 0) + (cell.omitted.variety ?? 0);
  const from = candidate.split == null ? `over ${words}` : `joins ${origin(model, candidate)}`;
  if (model.narration.exhaustive) return `${ruleText(model, candidate)} ${from}.`;
  return `${ruleText(model, candidate)} ${from}. This cell keeps ${kept} of ${tried}.`;
}

function openingCaption(model, passIndex) {
  if (passIndex > 0) {
    const left = figure(model.passes[passIndex - 1].distance ?? 1);
    return `Pass ${passIndex + 1} starts from what the last tree leaves unexplained: ${left} of the vector's length.`;
  }
  return filledIn(model.narration.opening, model.facts);
}

function answerCaption(model, timeline) {
  const { tree, note } = model.passes[timeline.pass];
  if (tree == null) return `${model.verdict} The best pieces found are lit.`;
  if (model.narration.passes) return `Pass ${timeline.pass + 1}: ${note} ${repairsCaption(model, timeline.pass)}`;
  const first = model.cell(timeline.pass, model.cellCount).kept.find((one) => one.complete);
  if (first && !model.narration.exhaustive && !model.matches(first, tree)) return `${model.verdict} Reranking preferred it to the top cell's first.`;
  return `${model.verdict}${model.fork ? " ◆ marks where two readings part." : ""} Press Play to watch the chart fill, or click any cell.`;
}

function repairsCaption(model, passIndex) {
  const named = (verb, [first, ...others]) =>
    first
      ? `${verb} ${first.label} over ${quoted(model, first)}${others.length ? ` and ${others.length} more` : ""}.`
      : "";
  const { added, removed } = model.repairs(passIndex);
  return `${named("Added (+)", added)} ${named("Removed (−)", removed)}`;
}
