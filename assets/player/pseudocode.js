// Each decoder in a few lines, and the moves that take one cell through them.

function pseudocode({ algorithm, settings }) {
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
  const variants = {
    "cyk+": {
      join: "completer: extend a left item B… • with a right tree C",
      filter: "drop rules that score under the threshold",
      score: "score finished rules as trees, the rest as dotted items",
      unary: "self-filler: try A → B, and start items B •",
      keep: `keep ${m} trees${others}; keep ${k} dotted items`,
    },
    residual: {
      begin: "residual r = t − vector of the tree so far",
      tags: "one word? score every tag against r",
      join: "at each split, extend a row of children by one tree",
      filter: "put each label on top; drop those with too little evidence",
      score: "score each by how much of r it explains",
      unary: "try single parents on top of these",
      keep: "keep the best trees and rows",
      answer: "take the tree nearest to t; unless r is now zero, repeat",
    },
  };
  return { ...cyk, ...variants[algorithm] };
}

function movesOf(cell) {
  const joined = cell.candidates.filter((candidate) => candidate.split != null);
  const splits = [...new Set(joined.map((candidate) => candidate.split))].sort((a, b) => a - b);
  const used = (line) => cell.candidates.some((candidate) => takesPart(candidate, { line })) && { line };
  const joins = splits.map((split) => ({ line: "join", split }));
  const moves = [{ line: "span" }, used("tags"), ...joins, used("filter"), used("score"), used("unary")];
  return [...moves.filter(Boolean), { line: "keep" }];
}

function takesPart(candidate, { line, split }) {
  const joined = candidate.split != null;
  const roles = {
    tags: candidate.kind === "tag",
    join: joined && candidate.split === split,
    filter: joined && candidate.threshold != null,
    score: joined && candidate.fate !== "filtered",
    unary: !joined && candidate.kind !== "tag",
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
