// A candidate's tree, small. Unless it must be whole, a deep or wide one is cut short, with a triangle over its words.

const LEVEL_HEIGHT = 27;
const SMALL_TREE_FONT = 12;

function partialTree(model, candidate, whole = false) {
  const deepest = whole ? Infinity : candidate.end - candidate.start > 8 ? 1 : 3;
  const grow = (node, level) => {
    const below = model.childrenOf(node);
    if (level >= deepest && below.some((child) => !child.isWord)) {
      const words = { text: shortened(quoted(model, node).slice(1, -1), 18), kind: "word folded", children: [] };
      return { text: node.label, kind: "", children: [words] };
    }
    return {
      text: node.label,
      kind: node.isWord ? "word" : "",
      children: below.map((child) => grow(child, level + 1)),
    };
  };
  const root = grow(candidate, 0);
  if (!candidate.complete) {
    root.text ||= "?";
    root.children.push(...["•", ...candidate.awaited].map((text) => ({ text, kind: "awaited", children: [] })));
  }

  const marks = [];
  let height = 0;
  const measure = (node) => {
    if (!whole) node.text = shortened(node.text, 18);
    node.below = node.children.reduce((sum, child) => sum + measure(child), 0);
    node.own = [...node.text].length * SMALL_TREE_FONT * (node.kind ? 0.5 : 0.65) + 8;
    return (node.width = Math.max(node.own, node.below));
  };
  const place = (node, left, y) => {
    let edge = left + (node.width - node.below) / 2;
    for (const child of node.children) {
      place(child, edge, y + LEVEL_HEIGHT);
      edge += child.width;
    }
    node.x = node.children.length ? (node.children[0].x + node.children.at(-1).x) / 2 : left + node.width / 2;
    for (const { x, own, kind, text } of node.children) {
      const foot = y + LEVEL_HEIGHT - 11;
      const reach = kind.includes("folded") ? `${x - own / 2 + 4} ${foot}h${own - 8}z` : `${x} ${foot}`;
      if (text !== "•" || kind !== "awaited")
        marks.push(svg("path", { class: kind, d: `M${node.x} ${y + 3}L${reach}` }));
    }
    marks.push(svg("text", { class: node.kind, x: node.x, y }, node.text));
    height = Math.max(height, y + 5);
  };
  const width = measure(root);
  place(root, 0, 12);
  const name = `The partial tree of ${ruleText(model, candidate)}`;
  const frame = { class: "partial-tree", role: "img", "aria-label": name, viewBox: `0 0 ${width} ${height}` };
  return svg("svg", { ...frame, width, height, "font-size": SMALL_TREE_FONT, "text-anchor": "middle" }, marks);
}
