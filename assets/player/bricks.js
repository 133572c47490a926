// What one cell looks like: its best label with a score or, in a textbook chart, every label with its back-pointer.
/* global svg, clamp, shortened, figure, probability */

const CHARACTER_WIDTH = 0.62;
const NARROW_CHARACTER = 0.53;
const SMALLEST_FONT = 7;
const SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈₉";

export class Bricks {
  constructor(model, geometry) {
    Object.assign(this, { model, geometry, hasText: geometry.fontSize >= SMALLEST_FONT });
  }

  frame(span, kind, ...contents) {
    const { geometry } = this;
    const rect = svg("rect", { ...geometry.box(span), rx: Math.min(5, geometry.gap * 1.5) });
    return svg("g", { class: kind, "data-cell": `${span.start}-${span.end}` }, rect, contents);
  }

  /** A label, over a smaller detail where there is room for one. */
  plain(span, kind, label = "", detail = "") {
    const { fontSize, cellWidth, gap, twoLines } = this.geometry;
    const { x, y } = this.geometry.centre(span);
    const line = (text, size, offset, name) => {
      const room = Math.floor((cellWidth - gap) / (size * CHARACTER_WIDTH));
      const squeezed = size * clamp(room / [...text].length, 0.78, 1);
      const place = { class: name, x, y: y + offset + squeezed * 0.35, "font-size": squeezed.toFixed(1) };
      return svg("text", place, shortened(text, Math.floor((room * size) / squeezed + 0.01)));
    };
    const stacked = twoLines && detail;
    return this.frame(
      span,
      kind,
      label && this.hasText && line(label, fontSize, stacked ? -fontSize * 0.45 : 0, "label"),
      stacked && line(detail, fontSize * 0.8, fontSize * 0.58, "detail"),
    );
  }

  /** A cell as it stands once filled. `strongest` is the best score among cells of its width. */
  filled(cell, strongest) {
    const { best, kept } = cell;
    if (!best) return this.barren(cell);
    const kind = best.complete ? "filled" : "dotted";
    const detail = figure(best.headline) + (kept.length > 1 ? ` +${kept.length - 1}` : "");
    const listing = this.model.narration.exhaustive;
    const brick = listing ? this.listing(cell, kind) : this.plain(cell, kind, this.labelOf(best), detail);
    const strength = listing ? 0.3 : clamp(best.headline / strongest, 0, 1);
    if (best.complete) brick.style.setProperty("--strength", `${Math.round(8 + 24 * strength)}%`);
    return brick;
  }

  /** Only the cross hides the lines that pass behind it. */
  barren(cell) {
    const brick = this.plain(cell, "barren", "×");
    const { x, y } = this.geometry.centre(cell);
    const size = this.hasText ? this.geometry.fontSize * 0.8 : 0;
    for (const [name, value] of Object.entries({ x: x - size / 2, y: y - size / 2, width: size, height: size })) {
      brick.firstChild.setAttribute(name, value);
    }
    return brick;
  }

  labelOf(candidate) {
    if (candidate.complete) return candidate.label;
    const text = `${this.childLabels(candidate).join(" ")} •`;
    return text.length * this.geometry.fontSize * CHARACTER_WIDTH * 0.8 < this.geometry.cellWidth ? text : "•";
  }

  childLabels(candidate) {
    return this.model.childrenOf(candidate).map((child) => child.label);
  }

  /** The fullest listing of a cell's labels that fits. The labels in `used` stand out. */
  listing(cell, kind, used = []) {
    const { cellWidth, cellHeight, gap, scale, fontSize, isTable } = this.geometry;
    const named = isTable && cellHeight > 48 * scale;
    const height = cellHeight - gap - (named ? 10 * scale : 2);
    const complete = cell.kept.filter((one) => one.complete);
    const distinct = (some) => [...Map.groupBy(some, (one) => this.labelOf(one)).values()].map(([first]) => first);
    const labels = distinct(complete.length ? complete : cell.kept);
    const bold = (one) => {
      const isPlain = !one.complete || (used.length > 0 && !used.includes(one.label));
      return [this.labelOf(one), isPlain ? "label unused" : "label"];
    };
    const number = (one) => one.score != null && one.complete && [` ${probability(one.score, 2)}`, "detail"];
    const pointer = (one) => one.complete && one.parts[0] >= 0 && [` ← ${this.pointer(one)}`, "pointer"];
    const length = (line) => line.reduce((sum, [text]) => sum + [...text].length, 0);
    const sizeFor = (lines) => {
      const across = (cellWidth - gap - 6) / (Math.max(...lines.map(length)) * NARROW_CHARACTER);
      return Math.min(15 * scale, height / (lines.length * 1.15), across);
    };
    const laidOut = (some, linesOf) => some.flatMap(linesOf).map((line) => line.filter(Boolean)).filter(length);
    const withPointers = (some) => {
      const beside = laidOut(some, (one) => [[bold(one), pointer(one), number(one)]]);
      const under = laidOut(some, (one) => [[bold(one), pointer(one)], [number(one)]]);
      return sizeFor(under) > sizeFor(beside) ? under : beside;
    };
    const fullest = [cell.kept, complete.length ? complete : cell.kept].map(withPointers);
    const layouts = [...fullest, laidOut(labels, (one) => [[bold(one), number(one)]])];
    const isBare = (line) => line.length === 1 && line[0][1].startsWith("label");
    let lines = layouts.find((layout) => sizeFor(layout) >= (layout.every(isBare) ? 14 : 10.5) * scale);
    const size = lines ? sizeFor(lines) : Math.min(fontSize, (cellHeight > 56 * scale ? 14 : 12) * scale);
    const first = [...labels].sort((a, b) => used.includes(b.label) - used.includes(a.label));
    lines ??= wrapped(first.map(bold), (cellWidth - gap - 4) / (size * NARROW_CHARACTER), height / (size * 1.15));
    const { x, y } = this.geometry.centre(cell);
    const top = y - ((lines.length - 1) * size * 1.15) / 2 + size * 0.35 - (named ? 4 * scale : 0);
    const texts = lines.map((line, row) => {
      const spans = line.map(([text, name]) => svg("tspan", { class: name }, text));
      return svg("text", { x, y: top + row * size * 1.15, "font-size": size.toFixed(1) }, spans);
    });
    return this.frame(cell, `${kind} listing`, this.hasText && texts, named && this.name(cell));
  }

  /** The children's labels, with the split between the last two as a subscript. */
  pointer(candidate) {
    const labels = this.childLabels(candidate);
    if (candidate.split == null) return labels[0];
    const split = [...String(candidate.split)].map((digit) => SUBSCRIPTS[digit]).join("");
    return `${labels.slice(0, -1).join(" ")} ${split} ${labels.at(-1)}`;
  }

  /** The textbook's [i, j], in the cell's corner. */
  name(span) {
    const { x, y, height } = this.geometry.box(span);
    const place = { x: x + 4, y: y + height - 4, "font-size": 9.5 * this.geometry.scale, "text-anchor": "start" };
    return svg("text", { class: "name", ...place }, `[${span.start}, ${span.end}]`);
  }
}

/** Labels in lines of so many characters, and then a count of those left out. */
function wrapped(labels, width, mostLines) {
  const lines = [[]];
  let left = width;
  for (const [index, [text, name]] of labels.entries()) {
    const isLastLine = lines.length + 1 > mostLines;
    const needed = text.length + (isLastLine && index < labels.length - 1 ? 3 : 0);
    if (index > 0 && needed > left) {
      if (isLastLine) return [...lines.slice(0, -1), [...lines.at(-1), [left < 2 ? "+" : ` +${labels.length - index}`, "detail"]]];
      lines.push([]);
      left = width;
    }
    lines.at(-1).push([`${left < width ? " " : ""}${shortened(text, Math.floor(width))}`, name]);
    left -= text.length + 1;
  }
  return lines;
}
