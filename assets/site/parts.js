// Draws the parts of a scene, as teaching/site/parts.py lists them.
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
  /** The exhibit has `act(action, value, pick)`, `isReady(pick)`, `isWaitingFor(action)` and `canType`. */
  constructor(exhibit, position) {
    Object.assign(this, { exhibit, position, jump: 0, hosts: new Map(), controls: new Map(), opened: new Map() });
  }

  get(place) {
    return JSON.parse(this.shared[place]);
  }

  /** Loads first, so that the old scene stays up until the new one can take its place. */
  async prepare(shared, places) {
    const needs = (place) => {
      const part = JSON.parse(shared[place]);
      const name = { component: part.name, figure: "figure", cards: "gallery", editor: "editor" }[part.kind];
      const inside = [...(part.parts ?? []), ...(part.columns ?? []).flat()];
      return [name && componentSource(name), part.file && loaded(part.file), ...inside.flatMap(needs)];
    };
    await Promise.all(places.flatMap(needs));
  }

  async paint(container, shared, places) {
    this.shared = shared;
    const focused = container.querySelector(":focus");
    const inner = focused?.shadowRoot?.activeElement;
    this.pending = [];
    // Without this the page would jump while a component is still empty.
    container.style.minHeight = `${container.offsetHeight}px`;
    this.fill(container, places);
    const successor = () => container.querySelector(`[data-key="${CSS.escape(focused?.dataset.key)}"]`);
    (inner ?? (focused?.isConnected ? focused : successor()))?.focus({ preventScroll: true });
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

  /** An element whose part has not changed stays, so that a click which has begun on it can end. */
  same(earlier, content, make) {
    const drawn = JSON.stringify(content);
    return earlier?.drawn === drawn ? earlier : Object.assign(make(), { drawn });
  }

  html(part, earlier) {
    return this.same(earlier, part, () => html("div", { class: `text ${part.class ?? ""}`, title: part.title || null }, fromMarkup(part.html)));
  }

  folded({ title, parts, isLazy, class: look }, earlier) {
    const element = this.same(earlier, ["folded", title], () => html("details", { class: look, open: this.opened.get(title) ? "" : null }, html("summary", {}, title), this.box("group")));
    element.ontoggle = () => this.opened.set(title, element.open) && element.open && isLazy && this.exhibit.act();
    this.fill(element.lastChild, parts);
    return element;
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

  button({ picks, ...part }, earlier) {
    const pick = this.get(picks)[0];
    const look = `${part.class} ${part.isOff || this.exhibit.isReady(pick) ? "" : "unready"}`;
    const state = { class: look, disabled: part.isOff ? "" : null, title: part.title || null, "data-key": part.action };
    const element = this.same(earlier, [part, look], () => html("div", { class: `buttons st-key-${part.key}` }, html("button", state, fromMarkup(part.html))));
    element.firstChild.onclick = () => this.exhibit.act(part.action, undefined, pick);
    return element;
  }

  control(part) {
    const [{ exhibit }, picks] = [this, this.get(part.picks)];
    const use = {
      options: this.get(part.options), canType: exhibit.canType, isWaiting: exhibit.isWaitingFor(part.action),
      choose: (value, place) => exhibit.act(part.action, value, picks[place]), isReady: (place) => exhibit.isReady(picks[place]),
    };
    return this.controls.set(part.key, drawControl(part, use, this.controls.get(part.key))).get(part.key);
  }

  menu(part, earlier) {
    const onchange = ({ target }) => {
      this.exhibit.act(part.action, target.value);
      target.selectedIndex = 0;
    };
    const options = Object.entries(part.options).map(([value, title]) => html("option", { value }, fromMarkup(title).map((node) => node.textContent)));
    const attributes = { class: `menu st-key-${part.key}`, "aria-label": part.label, onchange };
    return this.same(earlier, part, () => html("select", attributes, html("option", { hidden: "" }, part.label), options));
  }

  door(part, earlier) {
    const place = part.page === "lessons" ? { href: "#lessons" } : { href: `#/${part.page}`, "data-page": part.page };
    return this.same(earlier, part, () => html("a", place, fromMarkup(part.html)));
  }

  file(part, earlier) {
    const onchange = ({ target }) => {
      if (target.files[0]) this.exhibit.act(part.action, target.files[0]);
      target.value = "";
    };
    const remove = html("button", { onclick: () => this.exhibit.act(part.action, null) }, "Remove");
    return this.same(earlier, part, () => html("div", { class: "group" },
      html("label", { class: "control" }, html("span", { class: "label" }, part.label), html("input", { type: "file", onchange })),
      part.names.length > 0 && html("div", { class: "buttons caption" }, `In use: ${part.names.join(", ")}`, remove)));
  }

  preview(part, earlier) {
    const frame = ([title, srcdoc], place) => html("details", { open: place ? null : "" }, html("summary", {}, title), html("iframe", { title, srcdoc, sandbox: "" }));
    return this.same(earlier, part, () => html("div", { class: "group" }, Object.entries(part.documents).map(frame)));
  }

  editor({ key, data, action }) {
    return this.mounted("editor", key, async () => data, action);
  }

  figure({ key, data, picks, least, action }) {
    const drawings = { svg: this.get(data.svg), saved: data.saved === null ? null : this.get(data.saved) };
    const host = this.mounted("figure", key, async () => ({ ...data, ...drawings }), action, this.get(picks));
    host.style.setProperty("--least", `${least}px`);
    return host;
  }

  cards({ key, cards, picks, action }) {
    const withPictures = cards.map((card) => ({ ...card, svg: this.get(card.svg) }));
    return this.mounted("gallery", key, async () => ({ cards: withPictures }), action, this.get(picks));
  }

  component({ name, key, file, data }) {
    return this.mounted(name, key, async () => ({ ...(data ?? await loaded(file)), position: this.position, jump: this.jump }));
  }

  /** A component stays from scene to scene, so the player keeps its place while d moves. */
  mounted(name, key, dataOf, action, picks) {
    const host = this.hosts.get(`${name} ${key}`) ?? html("div", { class: `component ${name}` });
    this.hosts.set(`${name} ${key}`, host);
    this.pending.push(async () => {
      const [source, data] = await Promise.all([componentSource(name), dataOf()]);
      if (!host.shadowRoot) host.attachShadow({ mode: "open" }).append(html("style", {}, source.css), ...fromMarkup(source.html ?? ""));
      const setTriggerValue = (_, value) => this.exhibit.act(action, value, picks?.[value]);
      host.cleanUp = source.mount({ parentElement: host.shadowRoot, data, setTriggerValue });
    });
    return host;
  }

  plot({ themes, height }, earlier) {
    const place = this.same(earlier, ["plot", height], () => html("div", { class: "plot", style: `height:${height}px` }));
    const { data, layout } = themes[Number(matchMedia("(prefers-color-scheme: dark)").matches)];
    const draw = (plotly) => plotly.react(place, data, layout, { displayModeBar: false, responsive: true });
    this.pending.push(() => withPlotly().then(draw, (error) => (place.textContent = error.message)));
    return place;
  }
}
