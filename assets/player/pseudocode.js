// The moves that take one cell through the algorithm's lines.

function movesOf(model, cell) {
  const splits = [...new Set(cell.candidates.map((candidate) => candidate.split))].sort((a, b) => a - b);
  const lines = Object.keys(model.narration.pseudocode);
  const moves = lines.flatMap((line) => (line === "join" ? splits.map((split) => ({ line, split })) : { line }));
  const isNeeded = (move) => cell.candidates.some((candidate) => takesPart(candidate, move));
  return moves.filter((move) => move.line === "span" || move.line === "keep" || isNeeded(move));
}

function takesPart(candidate, { line, split }) {
  const joined = candidate.split != null;
  const roles = {
    tags: candidate.kind === "tag",
    join: joined && candidate.split === split,
    filter: joined && candidate.threshold != null,
    score: joined && candidate.fate !== "filtered",
    unary: !joined && candidate.kind !== "tag",
    weigh: candidate.threshold != null,
    keep: true,
  };
  return roles[line] ?? false;
}

function showPseudocode(list, model, current) {
  const lines = Object.entries(model.narration.pseudocode).map(([line, text]) => {
    const outer = ["begin", "span", "answer"].includes(line);
    return html("li", { class: outer ? null : "inner", "aria-current": line === current ? "step" : null }, text);
  });
  setChildren(list, lines);
}
