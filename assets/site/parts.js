// Draws the parts of a scene, as teaching/site/writer.py lists them.
/* global html, drawControl, loaded, componentSource, withPlotly */
/* exported Painter, fromMarkup */

/** The markup is the library's, which has escaped all that a course file says. */
function fromMarkup(markup) {
  return [...new DOMParser().parseFromString(`<body>${markup}`, "text/html").body.childNodes];
}

/** Leaves alone the children that stay, since taking one out would end a drag in it. */
function putChildren(parent, children) {
  for (const child of [...parent.childNodes]) if (!children.includes(child)) child.remove();
  children.forEach((child, index) => parent.childNodes[index] === child || parent.insertBefore(child, parent.childNodes[index] ?? null));
  return parent;
}

class Painter {
  constructor(shared, position, onPick, isReady) {
    Object.assign(this, { shared, position, jump: 0, onPick, isReady, hosts: new Map(), opened: new Map() });
  }

  get(place) {
    return JSON.parse(this.shared[place]);
  }

  /** Loads first, so that the old scene stays up until the new one can take its place. */
  async prepare(places) {
    const needs = (part) => {
      if (part.kind === "component") return [loaded(part.file), componentSource(part.name)];
      if (part.kind === "figure" || part.kind === "cards") return [componentSource(part.kind === "cards" ? "gallery" : "figure")];
      return [...(part.parts ?? []), ...(part.columns ?? []).flat()].flatMap((place) => needs(this.get(place)));
    };
    await Promise.all(places.flatMap((place) => needs(this.get(place))));
  }

  async paint(container, places) {
    const focused = container.querySelector(":focus");
    const inner = focused?.shadowRoot?.activeElement;
    this.pending = [];
    // Without this the page would jump while a component is still empty.
    container.style.minHeight = `${container.offsetHeight}px`;
    this.fill(container, places);
    (inner ?? container.querySelector(`[data-key="${CSS.escape(focused?.dataset.key)}"]`))?.focus({ preventScroll: true });
    await Promise.all(this.pending.map((finish) => finish()));
    container.style.minHeight = "";
    this.release();
  }

  release() {
    for (const [key, host] of this.hosts) {
      if (host.isConnected) continue;
      host.cleanUp?.();
      this.hosts.delete(key);
    }
  }

  /** Each part may go on with the element that stood in its place. */
  fill(parent, places) {
    const earlier = [...parent.children];
    return putChildren(parent, places.map((place) => this.get(place)).map((part, index) => this[part.kind](part, earlier[index])));
  }

  box(className, earlier) {
    return earlier?.className === className ? earlier : html("div", { class: className });
  }

  html(part) {
    return html("div", { class: `text ${part.class ?? ""}`, title: part.title || null }, fromMarkup(part.html));
  }

  folded({ title, parts }) {
    const ontoggle = ({ target }) => this.opened.set(title, target.open);
    const attributes = { open: this.opened.get(title) ? "" : null, ontoggle };
    return html("details", attributes, html("summary", {}, title), this.fill(this.box("group"), parts));
  }

  group(part, earlier) {
    return this.fill(this.box(`group ${part.class}`, earlier), part.parts);
  }

  columns({ weights, columns }, earlier) {
    const row = this.box("columns", earlier);
    const filled = columns.map((places, index) => this.fill(this.box("group", row.children[index]), places));
    filled.forEach((column, index) => (column.style.flexGrow = weights[index]));
    return putChildren(row, filled);
  }

  button(part) {
    const pick = this.get(part.picks)[0];
    const state = { class: `${part.class} ${pick && !this.isReady(pick) ? "unready" : ""}`, disabled: pick ? null : "", "data-key": part.key || part.html };
    return html("div", { class: `buttons st-key-${part.key}` }, html("button", { ...state, onclick: () => this.onPick(pick) }, fromMarkup(part.html)));
  }

  control(part, earlier) {
    const picks = this.get(part.picks);
    return drawControl(part, this.get(part.titles), (index) => this.onPick(picks[index]), (index) => this.isReady(picks[index]), earlier);
  }

  figure({ key, data, picks, least }) {
    const drawings = { svg: this.get(data.svg), saved: data.saved === null ? null : this.get(data.saved) };
    const host = this.mounted("figure", key, async () => ({ ...data, ...drawings }), picks);
    host.style.setProperty("--least", `${least}px`);
    return host;
  }

  cards({ key, cards, picks }) {
    const withPictures = cards.map((card) => ({ ...card, svg: this.get(card.svg) }));
    return this.mounted("gallery", key, async () => ({ cards: withPictures }), picks);
  }

  component({ name, file }) {
    return this.mounted(name, name, async () => ({ ...(await loaded(file)), position: this.position, jump: this.jump }));
  }

  /** A component stays from scene to scene, so the player keeps its place while d moves. */
  mounted(name, key, dataOf, picks) {
    const host = this.hosts.get(`${name} ${key}`) ?? html("div", { class: `component ${name}` });
    this.hosts.set(`${name} ${key}`, host);
    this.pending.push(async () => {
      const [source, data] = await Promise.all([componentSource(name), dataOf()]);
      if (!host.shadowRoot) host.attachShadow({ mode: "open" }).append(html("style", {}, source.css), ...fromMarkup(source.html ?? ""));
      const setTriggerValue = (_, index) => this.get(picks)[index] && this.onPick(this.get(picks)[index]);
      host.cleanUp = source.mount({ parentElement: host.shadowRoot, data, setTriggerValue });
    });
    return host;
  }

  plot({ themes, height }) {
    const place = html("div", { class: "plot", style: `height:${height}px` });
    const { data, layout } = themes[Number(matchMedia("(prefers-color-scheme: dark)").matches)];
    this.pending.push(async () => (await withPlotly()).newPlot(place, data, layout, { displayModeBar: false, responsive: true }));
    return place;
  }
}
