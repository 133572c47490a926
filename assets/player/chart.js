// The triangle. Its cells are drawn once per pass; a step only shows or hides some, and redraws the few that are lit.

const READABLE_CELL = { width: 66, height: 36 };
const CHARACTER_WIDTH = 0.62;
const LONGEST_WORD = 13;

class Chart {
  constructor(onOpen) {
    this.triangle = svg("svg", { class: "triangle", "aria-hidden": true });
    this.wordRow = svg("svg", { class: "words", "aria-hidden": true });
    this.triangle.onclick = (event) => {
      const number = this.cellAt(event);
      if (number) onOpen(number);
    };
    this.triangle.onmousemove = (event) => this.hover(this.cellAt(event));
  }

  /** `room` is the width and height to fit; without it, cells get a size at which they can be read. */
  draw(model, pass, room, scale) {
    Object.assign(this, { model, pass, shown: 0 });
    this.measure(room, scale);
    const cells = [...model.passes[pass].rows.keys()].map((number) => model.cell(pass, number));
    const strongest = [];
    for (const { start, end, best } of cells) {
      if (best?.complete) strongest[end - start] = Math.max(strongest[end - start] ?? 1e-9, best.headline);
    }
    this.bricks = new Map(cells.map((cell) => [cell.number, this.contents(cell, strongest[cell.end - cell.start])]));
    const outlines = model.spans.slice(1).map((span) => this.box(span));
    const grid = outlines.map(({ x, y, width, height }) => `M${x} ${y}h${width}v${height}h${-width}z`).join("");
    this.layer = svg("g", { class: "cells" }, [...this.bricks.values()]);
    this.lights = svg("g");
    this.pointer = svg("g");
    const size = { width: this.width, "text-anchor": "middle" };
    filled(this.triangle, { ...size, height: this.height }, [
      svg("path", { class: "grid", d: grid }),
      this.layer,
      this.lights,
      this.pointer,
    ]);
    this.wordMarks = model.words.map((word, index) => this.word(word, index));
    filled(this.wordRow, { ...size, height: this.wordHeight }, this.wordMarks);
  }

  measure(room, scale) {
    const count = this.model.size;
    const longest = Math.min(LONGEST_WORD, Math.max(...this.model.words.map((word) => [...word].length)));
    const readable = Math.max(READABLE_CELL.width, longest * 6.5) * scale;
    this.cellWidth = room ? Math.min((room.width - 24) / count, 120 * scale) : readable;
    const upright = Math.min(16 * scale, this.cellWidth / (longest * 0.52));
    this.slanted = upright < 11 * scale;
    this.wordSize = this.slanted ? clamp(this.cellWidth * 0.85, 5, 13 * scale) : upright;
    this.wordHeight = Math.ceil(this.slanted ? this.wordSize * (longest * 0.45 + 1) + 8 : this.wordSize + 16);
    const fitting =
      room && Math.min((room.height - this.wordHeight - 9 * scale) / count, this.cellWidth * 0.9, 62 * scale);
    this.cellHeight = fitting || READABLE_CELL.height * scale;
    this.twoLines = this.cellHeight >= 26 * scale && this.cellWidth >= 38 * scale;
    this.fontSize = Math.min(15 * scale, this.cellHeight * (this.twoLines ? 0.43 : 0.72), this.cellWidth * 0.36);
    this.gap = clamp(this.cellHeight * 0.1, 1, 5);
    this.width = Math.floor(this.cellWidth * count + 24);
    this.height = Math.ceil(this.cellHeight * count + 7 * scale);
  }

  centre({ start, end }) {
    return { x: 12 + ((start + end) / 2) * this.cellWidth, y: this.height - (end - start - 0.5) * this.cellHeight };
  }

  box(span) {
    const { x, y } = this.centre(span);
    const [width, height] = [this.cellWidth - this.gap, this.cellHeight - this.gap];
    const round = (value) => Math.round(value * 10) / 10;
    return { x: round(x - width / 2), y: round(y - height / 2), width: round(width), height: round(height) };
  }

  cellAt(event) {
    const frame = this.triangle.getBoundingClientRect();
    const width = Math.ceil((this.height - (event.clientY - frame.top)) / this.cellHeight);
    const start = Math.floor((event.clientX - frame.left - 12) / this.cellWidth - (width - 1) / 2);
    return width > 0 && start >= 0 && start + width <= this.model.size && this.model.cellNumber(start, start + width);
  }

  brick(span, kind, label = "", detail = "") {
    const { x, y } = this.centre(span);
    const line = (text, size, offset, name) => {
      const room = Math.floor((this.cellWidth - this.gap) / (size * CHARACTER_WIDTH));
      const squeezed = size * clamp(room / [...text].length, 0.78, 1);
      const place = { class: name, x, y: y + offset + squeezed * 0.35, "font-size": squeezed.toFixed(1) };
      return svg("text", place, shortened(text, Math.floor((room * size) / squeezed + 0.01)));
    };
    const stacked = this.twoLines && detail;
    return svg(
      "g",
      { class: kind, "data-cell": `${span.start}-${span.end}` },
      svg("rect", { ...this.box(span), rx: Math.min(5, this.gap * 1.5) }),
      label && this.fontSize >= 7 && line(label, this.fontSize, stacked ? -this.fontSize * 0.45 : 0, "label"),
      stacked && line(detail, this.fontSize * 0.8, this.fontSize * 0.58, "detail"),
    );
  }

  contents(cell, strongest) {
    const { best, kept } = cell;
    const detail = best && figure(best.headline) + (kept.length > 1 ? ` +${kept.length - 1}` : "");
    let brick;
    if (!best) brick = this.brick(cell, "barren", "×");
    else if (!best.complete) brick = this.brick(cell, "dotted", this.dottedLabel(best), detail);
    else {
      brick = this.brick(cell, "filled", best.label, detail);
      brick.style.setProperty("--strength", `${Math.round(8 + 24 * clamp(best.headline / strongest, 0, 1))}%`);
    }
    brick.style.display = "none";
    return brick;
  }

  dottedLabel(item) {
    const labels = this.model.childrenOf(item).map((child) => child.label);
    const fits = (labels.join(" ").length + 2) * this.fontSize * CHARACTER_WIDTH * 0.8 < this.cellWidth;
    return fits ? `${labels.join(" ")} •` : "•";
  }

  word(word, index) {
    const { x } = this.centre({ start: index, end: index + 1 });
    const bar = { x: x - this.cellWidth / 2, y: 1, width: this.cellWidth, height: 3 };
    const place = this.slanted
      ? { "text-anchor": "end", transform: `translate(${x + this.wordSize * 0.4} 12) rotate(-58)` }
      : { x, y: this.wordSize + 7 };
    const text = svg("text", { ...place, "font-size": this.wordSize }, shortened(word, LONGEST_WORD));
    return svg("g", {}, svg("title", {}, word), svg("rect", bar), text);
  }

  show(timeline, scene) {
    const count = timeline.filledCells;
    for (let number = Math.min(count, this.shown) + 1; number <= Math.max(count, this.shown); number++) {
      this.bricks.get(number)?.style.setProperty("display", number <= count ? "" : "none");
    }
    this.shown = count;
    const { cell, candidate, showsAnswer } = scene;
    const lit = showsAnswer ? this.answerLights(timeline.pass) : cell && this.cellLights(scene);
    setChildren(this.lights, lit, timeline.modes.has("gold") && !scene.concealed && this.goldLights(count));
    this.layer.classList.toggle("receded", showsAnswer);
    this.wordMarks.forEach((mark, index) => {
      const inside = cell && !showsAnswer && index >= cell.start && index < cell.end;
      const side = candidate?.split == null ? "whole" : index < candidate.split ? "left" : "right";
      mark.setAttribute("class", inside ? `lit ${side}` : "");
    });
  }

  edge(from, to, kind) {
    const [a, b] = [this.centre(from), this.centre(to)];
    return svg("path", {
      class: `branch ${kind}`,
      d: `M${a.x} ${a.y}L${b.x} ${b.y}`,
      "stroke-width": this.gap / 3 + 1,
    });
  }

  /** Edges and bricks for some nodes. A unary chain shares a cell, and shows as its top and its foot. */
  subtree(nodes, kindOf) {
    const chains = Map.groupBy(nodes, (node) => node.number);
    const edges = nodes.filter((node) => node.parent).map((node) => this.edge(node.parent, node, ""));
    const bricks = [...chains.values()].map((chain) => {
      const [top, foot] = [chain[0], chain.at(-1)];
      if (this.model.isStandIn(this.pass, top)) return this.brick(top, "answer waiting", "?");
      const [kind, sign = ""] = kindOf(chain);
      const label = top === foot || this.cellWidth < 60 ? top.label : `${top.label}·${foot.label}`;
      return this.brick(top, kind, sign + label, figure(this.model.origin(this.pass, top)?.headline));
    });
    return [edges, bricks];
  }

  answerLights(pass) {
    const { added, removed } = this.model.repairs(pass);
    const gained = new Set(added.map((node) => node.number));
    const kindOf = ([top]) => (gained.has(top.number) ? ["answer added", "+"] : ["answer"]);
    const nodes = this.model.answer(pass);
    const gone = removed.filter((old) => !nodes.some((node) => node.number === old.number));
    return [gone.map((old) => this.brick(old, "removed", `−${old.label}`)), this.subtree(nodes, kindOf)];
  }

  activeBrick({ cell, candidate, concealed, move }) {
    if (concealed || move.line !== "keep") return this.brick(cell, "active waiting", concealed ? "?" : "…");
    if (!candidate) return this.brick(cell, "active waiting", "–");
    const label = candidate.complete ? candidate.label : this.dottedLabel(candidate);
    if (candidate.survives) return this.brick(cell, "active", label, figure(candidate.headline));
    return this.brick(cell, "active dropped", `${FATES[candidate.fate].sign}${label}`, "dropped");
  }

  cellLights(scene) {
    const { cell, candidate } = scene;
    const active = this.activeBrick(scene);
    if (candidate?.split == null) return active;
    const children = this.model.childrenOf(candidate);
    const last = children.at(-1);
    // CYK+ takes all but the last child from one dotted item.
    const dotted = {
      start: cell.start,
      end: last.start,
      label: `${children
        .slice(0, -1)
        .map((child) => child.label)
        .join(" ")} •`,
    };
    const sources = (this.model.narration.dotted ? [dotted, last] : children).map((source) => {
      const side = source === last ? "right" : "left";
      return [this.edge(cell, source, side), this.brick(source, `source ${side}`, source.label)];
    });
    return [sources, active];
  }

  goldLights(filledCells) {
    const tops = this.model.goldNodes.filter((node) => node.parent?.number !== node.number);
    return tops.map((node) => {
      const lost = node.number <= filledCells && !this.model.keepsGold(this.model.cell(this.pass, node.number));
      const { x, y, width } = this.box(node);
      const mark = this.brick(node, lost ? "gold lost" : "gold");
      const size = this.fontSize * 0.72;
      if (size < 7) return mark;
      const named = this.twoLines && (lost || node.number > filledCells);
      const text = shortened(`${lost ? "✕" : "★"}${named ? ` ${node.label}` : ""}`, 7);
      const tag = { x: x - 2, y: y - size * 0.8, width: Math.min(width, size * (text.length * 0.62 + 0.7)), rx: 3 };
      const place = { x: tag.x + tag.width / 2, y: y + size * 0.15, "font-size": size };
      mark.append(svg("rect", { ...tag, height: size * 1.2, class: "tag" }), svg("text", place, text));
      return mark;
    });
  }

  hover(number) {
    if (number === this.hovered) return;
    this.hovered = number;
    const span = number && this.model.spans[number];
    const outline =
      span && svg("rect", { ...this.box(span), class: "hover" }, svg("title", {}, quoted(this.model, span)));
    setChildren(this.pointer, outline);
  }
}
