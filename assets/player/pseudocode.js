// Each decoder in a few lines, and the moves that take one cell through them.

const RESIDUAL_LINES = {
  begin: "residual r = t − the nodes found so far",
  span: "for all spans, shown one by one:",
  tags: "one word? propose tags that resemble r",
  join: "propose parents over neighbouring nodes, if they resemble r",
  unary: "propose parents over single nodes",
  weigh: "refit every node to t: its evidence nears 1 if true, 0 if false",
  keep: "keep the nodes that make the best tree",
  answer: "encode that tree; unless it equals t, repeat",
};

function pseudocode({ algorithm, settings }) {
  if (algorithm === "residual") return RESIDUAL_LINES;
  const { m, k, variety, rerank, asPrinted } = settings;
  const others = variety ? `, and ${m} with other roots` : "";
  const order = asPrinted ? "largest dot product with t" : "vector nearest to t";
  const answer = rerank ? `return the top cell's tree with the ${order}` : "return the top cell's best tree";
  const cyk = {
    begin: "take the words and the vector t",
    span: "for each span, shortest first:",
    tags: "one word? score every tag against t",
    join: "at each split, pair a left tree B with a right tree C",
    filter: "drop A → B C if the rule scores under the threshold",
    score: "score each new tree against t",
    unary: "try rules A → B on top of these",
    keep: `keep the best ${m}${others}`,
    answer,
  };
  if (algorithm === "cyk") return cyk;
  return {
    ...cyk,
    join: "completer: extend a left item B… • with a right tree C",
    filter: "drop rules that score under the threshold",
    score: "score finished rules as trees, the rest as dotted items",
    unary: "self-filler: try A → B, and start items B •",
    keep: `keep ${counted(m, "tree")}${others}; keep ${counted(k, "dotted item")}`,
  };
}

function movesOf(model, cell) {
  const splits = [...new Set(cell.candidates.map((candidate) => candidate.split))].sort((a, b) => a - b);
  const lines = Object.keys(pseudocode(model));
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
  const lines = Object.entries(pseudocode(model)).map(([line, text]) => {
    const outer = ["begin", "span", "answer"].includes(line);
    return html("li", { class: outer ? null : "inner", "aria-current": line === current ? "step" : null }, text);
  });
  setChildren(list, lines);
}
