// The picture: what is left of the vector as a mosaic, and over it the boxes, which glide to their places.

const SVG = "http://www.w3.org/2000/svg";
const BOX_HEIGHT = 20;
const GLIDE_MILLISECONDS = 130;

export class Stage {
  #shown = new Map();
  #frame = 0;

  constructor(element) {
    this.element = element;
    this.svg = element.querySelector("svg");
    this.canvas = element.querySelector("canvas");
    this.svg.querySelectorAll("g").forEach((group) => group.replaceChildren());
  }

  get room() {
    return { width: this.element.clientWidth, height: this.element.clientHeight };
  }

  textWidth = (text, kind) => {
    const context = this.canvas.getContext("2d");
    this.family ||= getComputedStyle(this.svg).fontFamily;
    context.font = `600 ${kind === "word" ? 16 : 13}px ${this.family}`;
    return context.measureText(text).width;
  };

  /** Positions are kept in pixels, so that a change of zoom glides too. */
  show(boxes, { zoom, width, height, level }, subject, glides) {
    this.svg.setAttribute("width", Math.floor(width * zoom));
    this.svg.setAttribute("height", Math.floor(height * zoom));
    const keys = new Set(boxes.map((box) => box.key));
    for (const [key, { group, line }] of this.#shown) {
      if (!keys.has(key)) {
        group.remove();
        line.remove();
        this.#shown.delete(key);
      }
    }
    for (const box of boxes) {
      const goal = { x: box.x * zoom, y: box.y * zoom, zoom, level, opacity: 1 };
      const shown = this.#shown.get(box.key) ?? this.#create(box, { ...goal, zoom: zoom * 1.8, opacity: 0 });
      shown.goal = goal;
      this.write(box.key, box.text);
      shown.parent = box.parent && box.kind !== "word" && box.kind !== "gap" ? this.#shown.get(box.parent.key) : null;
      shown.group.classList.toggle("subject", Boolean(subject) && box.name === subject && box.kind !== "tag");
    }
    cancelAnimationFrame(this.#frame);
    this.#glide(performance.now(), glides ? 0 : 1);
  }

  write(key, text) {
    const shown = this.#shown.get(key);
    if (shown) shown.group.querySelector("text").textContent = text;
  }

  paint(residual) {
    const shades = Int8Array.from(atob(residual), (character) => character.charCodeAt(0));
    const { width, height } = this.room;
    [this.canvas.width, this.canvas.height] = [width, height];
    const rows = Math.max(1, Math.floor(Math.sqrt((shades.length * height) / width)));
    const pitch = height / rows;
    const context = this.canvas.getContext("2d");
    const { color, caretColor } = getComputedStyle(this.canvas);
    shades.forEach((shade, index) => {
      context.fillStyle = shade > 0 ? color : caretColor;
      context.globalAlpha = (0.55 * Math.abs(shade)) / 127;
      context.fillRect(Math.floor(index / rows) * pitch + 1, (index % rows) * pitch + 1, pitch - 2, pitch - 2);
    });
  }

  stop() {
    cancelAnimationFrame(this.#frame);
  }

  #create(box, now) {
    const [group, rect, text, line] = ["g", "rect", "text", "polyline"].map((name) => document.createElementNS(SVG, name));
    setAttributes(rect, { x: -box.width / 2, y: -BOX_HEIGHT / 2, width: box.width, height: BOX_HEIGHT, rx: 6 });
    group.append(rect, text);
    group.classList.add(box.kind);
    line.classList.add(box.kind);
    this.svg.querySelector(".boxes").append(group);
    this.svg.querySelector(".edges").append(line);
    this.#shown.set(box.key, { group, line, now });
    return this.#shown.get(box.key);
  }

  #glide(time, share) {
    let isMoving = false;
    for (const { group, now, goal } of this.#shown.values()) {
      const isNear = Math.hypot(goal.x - now.x, goal.y - now.y) < 0.3 && Math.abs(goal.zoom - now.zoom) < 0.003;
      for (const name in goal) now[name] += (goal[name] - now[name]) * (isNear ? 1 : share);
      isMoving ||= !isNear && share < 1;
      setAttributes(group, { transform: `translate(${now.x} ${now.y}) scale(${now.zoom})`, opacity: now.opacity });
    }
    for (const { line, now, parent } of this.#shown.values()) {
      const from = parent?.now ?? now;
      const inset = parent ? Math.min(8, now.level / 4) * now.zoom : 0;
      const opacity = parent ? Math.min(now.opacity, from.opacity) : 0;
      // An edge spans one level and then drops straight down, so that none cross.
      const bend = Math.min(now.y, from.y + now.level * now.zoom) - inset;
      setAttributes(line, { points: [from.x, from.y + inset, now.x, bend, now.x, now.y - inset].join(), opacity });
    }
    if (isMoving) {
      this.#frame = requestAnimationFrame((next) =>
        this.#glide(next, 1 - Math.exp(Math.min(0, time - next) / GLIDE_MILLISECONDS)),
      );
    }
  }
}

function setAttributes(element, values) {
  for (const name in values) element.setAttribute(name, values[name]);
}
