// What is lit at one step: the answer, the cell being filled with its sources, and the original tree's cells.
/* global svg, shortened, figure, FATES */

export class Lights {
  constructor(drawer, pass) {
    Object.assign(this, { drawer, pass, model: drawer.model, geometry: drawer.geometry, edges: [], bricks: [] });
  }

  edge(from, to, kind = "") {
    const [a, b] = [this.geometry.centre(from), this.geometry.centre(to)];
    const width = Math.min(this.geometry.gap / 3 + 1, 2.7);
    this.edges.push(svg("path", { class: `branch ${kind}`, d: `M${a.x} ${a.y}L${b.x} ${b.y}`, "stroke-width": width }));
  }

  /** A textbook cell keeps all its labels when it is lit, and those in `used` stand out. */
  light(span, kind, label, detail = "", used = [label], nodes = []) {
    const whole = this.model.cell(this.pass, this.model.cellNumber(span.start, span.end));
    // A reading that is not the likeliest shows its own back-pointers and numbers.
    const own = (kept) => nodes.filter((node) => kept.complete && kept.score != null && node.label === kept.label)
      .map((node) => whole.candidates.find((one) => this.model.matches(one, node.part)))[0] ?? kept;
    const cell = { ...whole, kept: this.model.narration.exhaustive ? whole.kept.map(own) : whole.kept };
    const isListed = this.model.narration.exhaustive && cell.kept.some((one) => one.complete && used.includes(one.label));
    this.bricks.push(isListed ? this.drawer.listing(cell, kind, used) : this.drawer.plain(span, kind, label, detail));
  }

  /** A unary chain shares a cell, and shows as its top and its foot. */
  answer() {
    const { model, pass } = this;
    const { added, removed } = model.repairs(pass);
    const nodes = model.answer(pass);
    for (const old of removed) {
      if (!nodes.some((node) => node.number === old.number)) this.light(old, "removed", `−${old.label}`);
    }
    for (const node of nodes) if (node.parent) this.edge(node.parent, node);
    for (const chain of Map.groupBy(nodes, (node) => node.number).values()) {
      const [top, foot] = [chain[0], chain.at(-1)];
      const isNew = added.some((node) => node.number === top.number);
      const label = top === foot || this.geometry.cellWidth < 60 ? top.label : `${top.label}·${foot.label}`;
      const [kind, sign] = isNew ? ["answer added", "+"] : ["answer", ""];
      const labels = chain.map((node) => node.label);
      if (model.isStandIn(pass, top)) this.light(top, "answer waiting", "?");
      else this.light(top, kind, sign + label, model.narration.exhaustive ? "" : figure(model.origin(pass, top)?.headline), labels, chain);
    }
    if (model.fork) this.outline({ start: model.fork[0], end: model.fork[1] }, "gold fork", "◆");
  }

  cell({ cell, candidate, concealed, move }) {
    if (candidate?.split != null) this.sources(cell, candidate);
    const label = candidate && this.drawer.labelOf(candidate);
    if (concealed || move.line !== "keep") this.light(cell, "active waiting", concealed ? "?" : "…");
    else if (!candidate) this.light(cell, "active waiting", "–");
    else if (this.model.narration.exhaustive) this.light(cell, "active", label);
    else if (candidate.survives) this.light(cell, "active", label, figure(candidate.headline));
    else this.light(cell, "active dropped", `${FATES[candidate.fate].sign}${label}`, "dropped");
  }

  sources(cell, candidate) {
    const children = this.model.childrenOf(candidate);
    const last = children.at(-1);
    const before = children.slice(0, -1).map((child) => child.label);
    const dotted = { start: cell.start, end: last.start, label: `${before.join(" ")} •` };
    for (const source of this.model.narration.dotted ? [dotted, last] : children) {
      const side = source === last ? "right" : "left";
      this.edge(cell, source, side);
      this.light(source, `source ${side}`, source.label);
    }
  }

  gold(filledCells) {
    const { model, pass } = this;
    for (const node of model.goldNodes.filter((one) => one.parent?.number !== one.number)) {
      const lost = node.number <= filledCells && !model.keepsGold(model.cell(pass, node.number));
      const named = this.geometry.twoLines && (lost || node.number > filledCells);
      const text = shortened(`${lost ? "✕" : "★"}${named ? ` ${node.label}` : ""}`, 7);
      this.outline(node, lost ? "gold lost" : "gold", text);
    }
  }

  /** A frame round a cell, with a tag on its corner. */
  outline(span, kind, text) {
    const mark = this.drawer.frame(span, kind);
    this.bricks.push(mark);
    const { x, y, width } = this.geometry.box(span);
    const size = this.geometry.fontSize * 0.72;
    const wide = size * (text.length * 0.6 + 0.8);
    if (size < 7 || wide > width * 1.3) return;
    const tag = { x: x - 2, y: y - size * 0.8, width: wide, height: size * 1.2, rx: 3, class: "tag" };
    mark.append(svg("rect", tag), svg("text", { x: tag.x + wide / 2, y: y + size * 0.15, "font-size": size }, text));
  }
}
