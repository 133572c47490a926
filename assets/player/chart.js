// The chart. Its cells are drawn once per pass; a step only shows or hides some, and redraws the few that are lit.
/* global svg, filled, setChildren, shortened, quoted, Geometry, Bricks, Lights, LONGEST_WORD */

export class Chart {
  constructor(onOpen) {
    Object.assign(this, { bricks: new Map(), shown: 0 });
    this.triangle = svg("svg", { class: "triangle", "aria-hidden": true, "text-anchor": "middle" });
    this.wordRow = svg("svg", { class: "words", "aria-hidden": true, "text-anchor": "middle" });
    this.grid = svg("g");
    this.lines = svg("g");
    this.layer = svg("g", { class: "cells" });
    this.lights = svg("g");
    this.pointer = svg("g");
    this.triangle.onclick = (event) => {
      const number = this.cellAt(event);
      if (number) onOpen(number);
    };
    this.triangle.onmousemove = (event) => this.hover(this.cellAt(event));
  }

  draw(model, pass, room, scale, isTable) {
    Object.assign(this, { model, pass });
    this.geometry = new Geometry(model, room, scale, isTable);
    this.drawer = new Bricks(model, this.geometry);
    const outline = JSON.stringify([this.geometry, model.words]);
    if (outline !== this.outline) this.drawOutline();
    this.outline = outline;
    const cells = [...model.passes[pass].rows.keys()].map((number) => model.cell(pass, number));
    const strongest = [];
    for (const { start, end, best } of cells) {
      if (best?.complete) strongest[end - start] = Math.max(strongest[end - start] ?? 1e-9, best.headline);
    }
    const worthDrawing = cells.filter((cell) => cell.best || this.drawer.hasText);
    this.lay(new Map(worthDrawing.map((cell) => [cell.number, this.drawer.filled(cell, strongest[cell.end - cell.start])])));
  }

  /** Cells that look the same stay, which spares the browser styling them and shaping their text again. */
  lay(bricks) {
    for (const [number, brick] of bricks) {
      brick.toggleAttribute("hidden", number > this.shown);
      if (this.bricks.get(number)?.isEqualNode(brick)) bricks.set(number, this.bricks.get(number));
      else this.layer.append(brick);
    }
    for (const [number, old] of this.bricks) if (bricks.get(number) !== old) old.remove();
    this.bricks = bricks;
  }

  /** The empty cells and the words, which a change of settings leaves as they are. */
  drawOutline() {
    const { model, geometry } = this;
    const spans = model.spans.slice(1);
    const boxes = spans.map((span) => geometry.box(span));
    const path = boxes.map(({ x, y, width, height }) => `M${x} ${y}h${width}v${height}h${-width}z`).join("");
    const named = geometry.isTable && geometry.cellHeight > 48 * geometry.scale;
    setChildren(this.grid, svg("path", { class: "grid", d: path }), named && spans.map((span) => this.drawer.name(span)), geometry.isTable && this.rowWords());
    // Lines pass behind any cell that holds text.
    const middle = this.drawer.hasText ? [this.lines, this.layer] : [this.layer, this.lines];
    filled(this.triangle, { width: geometry.width, height: geometry.height }, [this.grid, middle, this.lights, this.pointer]);
    this.wordMarks = model.words.map((word, index) => {
      const { bar, text } = geometry.word(index);
      return svg("g", {}, svg("title", {}, word), svg("rect", bar), svg("text", text, shortened(word, LONGEST_WORD)));
    });
    filled(this.wordRow, { width: geometry.width, height: geometry.wordHeight }, this.wordMarks);
  }

  /** In the table, each row's i stands before its first cell. */
  rowWords() {
    const size = Math.min(this.geometry.fontSize, 13 * this.geometry.scale);
    return this.model.words.map((_, start) => {
      const { x, y, height } = this.geometry.box({ start, end: start + 1 });
      const place = { x: x - 6, y: y + height / 2 + size * 0.35, "font-size": size, "text-anchor": "end" };
      return svg("text", { class: "name", ...place }, String(start));
    });
  }

  cellAt(event) {
    const frame = this.triangle.getBoundingClientRect();
    const span = this.geometry.spanAt(event.clientX - frame.left, event.clientY - frame.top);
    return span && this.model.cellNumber(span.start, span.end);
  }

  show(timeline, scene) {
    const count = timeline.filledCells;
    for (let number = Math.min(count, this.shown) + 1; number <= Math.max(count, this.shown); number++) {
      this.bricks.get(number)?.toggleAttribute("hidden", number > count);
    }
    this.shown = count;
    const { cell, candidate, showsAnswer } = scene;
    const lights = new Lights(this.drawer, this.pass);
    if (showsAnswer) lights.answer();
    else if (cell) lights.cell(scene);
    if (timeline.modes.has("gold") && !scene.concealed) lights.gold(count);
    setChildren(this.lines, lights.edges);
    setChildren(this.lights, lights.bricks);
    this.layer.classList.toggle("receded", showsAnswer);
    this.wordMarks.forEach((mark, index) => {
      const inside = cell && !showsAnswer && index >= cell.start && index < cell.end;
      const side = candidate?.split == null ? "whole" : index < candidate.split ? "left" : "right";
      mark.setAttribute("class", inside ? `lit ${side}` : "");
    });
  }

  hover(number) {
    if (number === this.hovered) return;
    this.hovered = number;
    const span = number && this.model.spans[number];
    const title = span && svg("title", {}, quoted(this.model, span));
    setChildren(this.pointer, span && svg("rect", { ...this.geometry.box(span), class: "hover" }, title));
  }
}
