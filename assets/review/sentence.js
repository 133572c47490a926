// The right side of the review screen: one sentence's verdict and trees.
/* global element, notesOf, refill, showNotes */

const SMALLEST_SCALE = 0.6;
const LARGEST_SCALE = 2;
const CAPTION_PIXELS = 20;
const LINES_ABOVE_THE_TREES = 2;

export function showSentence(review) {
  const { data, part, index, current } = review;
  part("section").ariaBusy = !current && data.total > 0;
  for (const child of part("section").children) child.hidden = child.matches(".empty") === data.total > 0;
  part(".previous").disabled = review.at <= 0;
  part(".next").disabled = review.at >= data.total - 1;
  part("footer").inert = !review.row;
  if (!review.row) return;
  const count = current?.lines.filter((line) => line.error).length;
  const errors = count > 1 && !data.systems.length ? ` · ${count} errors` : "";
  const position = data.total > 1 ? ` · ${(review.at + 1).toLocaleString("en")} of ${data.total.toLocaleString("en")}` : "";
  part(".place").textContent = `Sentence ${index + 1}${position}${errors}`;
  showNotes(review);
  if (!current) return;
  part(".place").title = current.place;
  part('[data-request="cell"]').hidden = !current.hasChart;
  part('[data-request="cell"]').textContent = current.isWordless ? "Watch it decoded" : "Show this cell in the chart";
  part('[data-request="whatIf"]').hidden = !current.canReplay;
  part('[data-request="share"]').hidden = data.readOnly;
  showVerdict(review);
  part(".legend span").textContent = current.legend;
  part(".legend input").checked = data.isWhole;
  part(".legend label").hidden = !current.canCloseUp;
  const titles = new Map(data.systems);
  refill(part(".trees"), current.trees, () => current.trees.map(([side, svg]) => element("figure", {},
    element("figcaption", { title: titles.get(side) ?? "" }, titles.get(side) ?? side), new DOMParser().parseFromString(svg, "image/svg+xml").documentElement)));
}

function showVerdict(review) {
  const { part, index, current } = review;
  const chosen = review.line;
  const [start, end] = current.lines[chosen].stretch ?? [0, 0];
  const words = current.wording.split(" ");
  const stretch = (from, to) => words.slice(from, to).join(" ");
  const marked = element("mark", { hidden: !end }, stretch(start, end));
  part(".wording").replaceChildren(`${stretch(0, start)} `, marked, ` ${stretch(end)}`);
  part(".wording").scrollTop = marked.offsetTop - marked.offsetHeight;
  const list = part(".verdict");
  const written = current.lines.map(({ error, system }) => {
    const { tags, text } = error ? notesOf(review, { tree: review.row.tree, found: review.row.found[system], error }) : { tags: [] };
    return [...tags].join(", ") || (text ? "a note" : "");
  });
  const content = [index, current.lines, chosen, written];
  const isNew = list.drawn !== JSON.stringify(content);
  refill(list, content, () => current.lines.map(({ heading, text }, line) => {
    const choice = { ariaPressed: line === chosen, onclick: () => review.chooseLine(line) };
    const mark = written[line] ? [element("span", { className: "mark" }, ` ● ${written[line]}`)] : [];
    return element("button", choice, element("b", {}, `${heading}:`), ` ${text}`, ...mark);
  }));
  list.classList.toggle("has-several", current.lines.length > 1);
  part(".case").classList.toggle("has-many", current.lines.length > LINES_ABOVE_THE_TREES);
  const shown = list.children[chosen];
  if (!isNew) return;
  // It stops at the top of a line, and so cuts none in half.
  const least = Math.max(shown.offsetTop + shown.offsetHeight - list.clientHeight, Math.min(list.scrollTop, shown.offsetTop));
  list.scrollTop = Math.min(shown.offsetTop, [...list.children].find((line) => line.offsetTop >= least)?.offsetTop ?? least);
}

// Side by side or one over the other, whichever lets them be larger.
export function fitTrees(review) {
  const frame = review.part(".trees");
  const sizes = review.current?.trees.map(([, , width, height]) => ({ width, height }));
  const fit = `${frame.offsetWidth} ${frame.offsetHeight} ${frame.drawn}`;
  if (!sizes || frame.fit === fit) return;
  frame.fit = fit;
  const [widths, heights] = ["width", "height"].map((name) => sizes.map((size) => size[name]));
  const sum = (numbers) => numbers.reduce((total, number) => total + number);
  const [across, down] = [frame.offsetWidth - 20, frame.offsetHeight - 14];
  const beside = Math.min((across - 24 * (sizes.length - 1)) / sum(widths), (down - CAPTION_PIXELS) / Math.max(...heights));
  const stacked = Math.min(across / Math.max(...widths), (down - 28 * sizes.length) / sum(heights));
  const isBeside = beside >= stacked || (stacked < SMALLEST_SCALE && sum(widths) * SMALLEST_SCALE <= across);
  const scale = Math.min(LARGEST_SCALE, Math.max(SMALLEST_SCALE, isBeside ? beside : stacked));
  frame.style.flexDirection = isBeside ? "row" : "column";
  frame.querySelectorAll("svg").forEach((svg, side) => {
    svg.style.width = `${widths[side] * scale}px`;
    svg.style.height = `${heights[side] * scale}px`;
  });
  frame.scrollTo(0, 0);
  const [mark, edge] = [frame.querySelector(".box, .edge.blue")?.getBoundingClientRect(), frame.getBoundingClientRect()];
  if (mark) frame.scrollTo(mark.right > edge.right ? mark.left - edge.left - across / 2 : 0, Math.max(0, mark.bottom + 40 - edge.bottom));
}
