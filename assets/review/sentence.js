// The right side of the review screen: one sentence's verdict and trees.
/* global element, notesOf, refill, showNotes */

const SMALLEST_SCALE = 0.6;
const LARGEST_SCALE = 2;
const CAPTION_PIXELS = 20;
const GAP_PIXELS = 16;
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
  part(".legend span").textContent = [current.legend, current.cosines].filter(Boolean).join(" · ");
  part(".legend input").checked = data.isWhole;
  part(".legend label").hidden = !current.canCloseUp;
  showVerdict(review);
}

function showVerdict(review) {
  const { part, index, current } = review;
  const chosen = review.line;
  const [start, end] = current.lines[chosen].stretch ?? [0, 0];
  const words = current.wording.split(" ");
  const stretch = (from, to) => words.slice(from, to).join(" ");
  const marked = element("mark", { hidden: !end }, stretch(start, end));
  part(".wording").replaceChildren(`${stretch(0, start)} `, marked, ` ${stretch(end)}`);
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
  part(".wording").scrollTop = marked.offsetTop - marked.offsetHeight;
  // It stops at the top of a line, and so cuts none in half.
  const least = Math.max(shown.offsetTop + shown.offsetHeight - list.clientHeight, Math.min(list.scrollTop, shown.offsetTop));
  list.scrollTop = Math.min(shown.offsetTop, [...list.children].find((line) => line.offsetTop >= least)?.offsetTop ?? least);
}

// In as many columns as lets the trees be largest. The frame is measured first, so that they are laid out only once.
export function showTrees({ part, current, data }) {
  const frame = part(".trees");
  const sizes = current?.trees.map(([, , width, height]) => ({ width, height }));
  const fit = JSON.stringify([frame.offsetWidth, frame.offsetHeight, current?.trees, data.systems]);
  if (!sizes || frame.fit === fit) return;
  frame.fit = fit;
  const [across, down] = [frame.offsetWidth - 20, frame.offsetHeight - 14];
  // The sum of each column's greatest width, or of each row's greatest height.
  const extent = (name, lines, lineOf) => Array.from({ length: lines }, (_, line) =>
    Math.max(...sizes.filter((size, at) => lineOf(at) === line).map((size) => size[name]))).reduce((sum, each) => sum + each);
  const layouts = sizes.map((_, last) => {
    const [columns, rows] = [last + 1, Math.ceil(sizes.length / (last + 1))];
    const wide = (across - GAP_PIXELS * last) / extent("width", columns, (at) => at % columns);
    const high = (down - CAPTION_PIXELS * rows) / extent("height", rows, (at) => Math.floor(at / columns));
    return { columns, wide, scale: Math.min(wide, high) };
  });
  // Trees that cannot all fit are scrolled down rather than across.
  const narrow = layouts.filter(({ columns, wide }) => columns === 1 || wide >= SMALLEST_SCALE);
  const best = narrow.reduce((one, other) => other.scale >= one.scale ? other : one);
  const scale = Math.min(LARGEST_SCALE, Math.max(SMALLEST_SCALE, best.scale));
  frame.style.gridTemplateColumns = `repeat(${best.columns}, max-content)`;
  const titles = new Map(data.systems);
  refill(frame, [current.trees, data.systems], () => current.trees.map(([side, svg]) => element("figure", {},
    element("figcaption", { title: titles.get(side) ?? "" }, titles.get(side) ?? side),
    new DOMParser().parseFromString(svg, "image/svg+xml").documentElement)));
  frame.querySelectorAll("svg").forEach((svg, side) => {
    svg.style.width = `${sizes[side].width * scale}px`;
    svg.style.height = `${sizes[side].height * scale}px`;
  });
  frame.scrollTo(0, 0);
  const [mark, edge] = [frame.querySelector(".box, .edge.blue")?.getBoundingClientRect(), frame.getBoundingClientRect()];
  if (mark) frame.scrollTo(mark.right > edge.right ? mark.left - edge.left - across / 2 : 0, Math.max(0, mark.bottom + 40 - edge.bottom));
}
