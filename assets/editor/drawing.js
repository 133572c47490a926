// The server's drawing of the tree, with the parts that are selected or may take a move lit up.
/* global svg */

const SMALLEST_SCALE = 0.8;
const LARGEST_SCALE = 1.35;
const PADDING = 3;

export class Drawing {
  constructor(data, room) {
    this.parents = data.parents;
    this.element = new DOMParser().parseFromString(data.svg, "image/svg+xml").documentElement;
    this.parts = [...this.element.querySelectorAll("[data-index]")];
    this.children = this.parts.map(() => []);
    this.parents.forEach((parent, index) => this.children[parent]?.push(index));
    const [, , width, height] = this.element.getAttribute("viewBox").split(" ").map(Number);
    const scale = Math.max(SMALLEST_SCALE, Math.min(LARGEST_SCALE, room.width / width, room.height / height));
    Object.assign(this.element.style, { width: `${width * scale}px`, height: `${height * scale}px` });
    // Short labels get a box that a finger can hit.
    for (const box of this.parts.map((part) => part.querySelector("rect"))) {
      const grow = (name, by) => box.setAttribute(name, Number(box.getAttribute(name)) + by);
      ["x", "y"].forEach((name) => grow(name, -PADDING));
      ["width", "height"].forEach((name) => grow(name, 2 * PADDING));
    }
    this.leash = this.element.appendChild(svg("path", { class: "leash" }));
  }

  text(index) {
    return this.parts[index].querySelector("text").textContent;
  }

  isWord(index) {
    return this.children[index].length === 0;
  }

  box(index) {
    return this.parts[index].querySelector("rect").getBoundingClientRect();
  }

  ancestry(index) {
    const line = [];
    for (let part = index; part != null; part = this.parents[part]) line.unshift(part);
    return line;
  }

  under(index) {
    const found = [index];
    for (const part of found) found.push(...this.children[part]);
    return found.sort((a, b) => a - b);
  }

  words(index) {
    return this.under(index)
      .filter((part) => this.isWord(part))
      .map((part) => this.text(part))
      .join(" ");
  }

  /** The run of siblings that reaches from one part to the other. */
  run(a, b) {
    const [one, other] = [this.ancestry(Math.min(a, b)), this.ancestry(Math.max(a, b))];
    const depth = one.findIndex((part, at) => part !== other[at]);
    if (depth < 0) return [one.at(-1)];
    return this.children[one[depth - 1]].filter((part) => part >= one[depth] && part <= other[depth]);
  }

  /** The next part to the left (−1) or right (1): a sibling or, failing that, the nearest one of an ancestor. */
  beside(index, direction) {
    for (const part of this.ancestry(index).reverse()) {
      const siblings = this.children[this.parents[part]] ?? [];
      const next = siblings[siblings.indexOf(part) + direction];
      if (next != null) return next;
    }
    return index;
  }

  /** Of some parts, the one nearest to a point on the screen, if it is within reach. */
  nearest(indexes, x, y, reach) {
    const away = (index) => {
      const { left, right, top, bottom } = this.box(index);
      return Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
    };
    return indexes.filter((index) => away(index) <= reach).sort((a, b) => away(a) - away(b))[0];
  }

  light(lit) {
    for (const [kind, indexes] of Object.entries(lit)) {
      const wanted = new Set(indexes);
      this.parts.forEach((part, index) => part.classList.toggle(kind, wanted.has(index)));
    }
  }

  /** A line from a part to another part or to a point on the screen; with neither, no line. */
  tie(index, to) {
    const inverse = this.element.getScreenCTM().inverse();
    const local = (x, y) => new DOMPoint(x, y).matrixTransform(inverse);
    const edge = (part, side) => local((this.box(part).left + this.box(part).right) / 2, this.box(part)[side]);
    const end = typeof to === "number" ? edge(to, "bottom") : to && local(to.x, to.y);
    const start = end && edge(index, "top");
    this.leash.setAttribute("d", end ? `M${start.x} ${start.y}L${end.x} ${end.y}` : "");
  }
}
