// Draws the parts of a scene, as render/site/writer.py lists them.
/* global html, loaded, componentSource, withPlotly */
/* exported Painter, fromMarkup */

/** The markup is the library's, which has escaped all that a course file says. */
function fromMarkup(markup) {
  return [...new DOMParser().parseFromString(`<body>${markup}`, "text/html").body.childNodes];
}

class Painter {
  constructor(shared, position, onPick) {
    Object.assign(this, { shared, position, onPick, hosts: new Map(), opened: new Map() });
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
    const elements = this.all(places);
    // Without this the page would jump while a component is still empty.
    container.style.minHeight = `${container.offsetHeight}px`;
    container.replaceChildren(...elements);
    (inner ?? container.querySelector(`[data-key="${focused?.dataset.key}"]`))?.focus({ preventScroll: true });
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

  all(places) {
    return places.map((place) => this.get(place)).map((part) => this[part.kind](part));
  }

  html(part) {
    return html("div", { class: `text ${part.class ?? ""}` }, fromMarkup(part.html));
  }

  gauges({ gauges }) {
    const gauge = ([key, markup, title]) => html("div", { class: `st-key-score-${key}`, title }, fromMarkup(markup));
    return html("div", { class: "gauges" }, gauges.map(gauge));
  }

  details(title, open, contents) {
    const ontoggle = ({ target }) => this.opened.set(title, target.open);
    const attributes = { open: (this.opened.get(title) ?? open) ? "" : null, ontoggle };
    return html("details", attributes, html("summary", {}, title), contents);
  }

  listing({ title, text, open }) {
    return this.details(title, open, html("pre", { tabindex: 0 }, text.split("\n").map((line) => html("span", {}, line || " "))));
  }

  folded({ title, parts }) {
    return this.details(title, false, this.all(parts));
  }

  group({ name, parts }) {
    return html("div", { class: `group ${name}` }, this.all(parts));
  }

  columns({ weights, columns }) {
    const column = (places, index) => html("div", { class: "group", style: `flex-grow:${weights[index]}` }, this.all(places));
    return html("div", { class: "columns" }, columns.map(column));
  }

  buttons(part) {
    const picks = this.get(part.picks);
    const item = ([markup, chosen], index) => {
      if (chosen === null) return html("span", {}, fromMarkup(markup));
      const state = { disabled: picks[index] ? null : "", "aria-current": chosen || null, "data-key": `${part.key}-${index}` };
      return html("button", { ...state, onclick: () => this.onPick(picks[index]) }, fromMarkup(markup));
    };
    return html("div", { class: `buttons ${part.class}` }, part.items.map(item));
  }

  figure({ key, data, picks, least }) {
    const host = this.mounted("figure", key, async () => ({ ...data, svg: this.get(data.svg) }), picks);
    host.style.setProperty("--least", `${least}px`);
    return host;
  }

  cards({ key, cards, picks }) {
    const withPictures = cards.map((card) => ({ ...card, svg: this.get(card.svg) }));
    return this.mounted("gallery", key, async () => ({ cards: withPictures }), picks);
  }

  component({ name, file }) {
    return this.mounted(name, name, async () => ({ ...(await loaded(file)), position: this.position, jump: 0 }));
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
