// One step's example: the scene that its controls and clicks have led to.
/* global COURSE, html, loaded, Painter */
/* exported Exhibit */

class Exhibit {
  constructor(step) {
    Object.assign(this, { step, state: {}, turn: 0 });
    this.scene = html("div", { class: "group scene" }, html("p", { class: "caption" }, "Loading…"));
    this.message = html("p", { class: "text warning", role: "alert", hidden: "" });
    this.offer = html("div");
    this.element = html("div", { class: "group" }, this.message, this.scene, this.offer);
  }

  async load() {
    this.painter = new Painter(this, this.step.position);
    try {
      this.data = await loaded(this.step.file);
    } catch (error) {
      this.scene.replaceChildren();
      this.tell(error.message);
    }
    this.scenes = new Map(this.data?.scenes.map(([state, parts]) => [this.keyOf(state), parts]));
  }

  async open(wanted) {
    await this.load();
    if (!this.data) return;
    const asked = this.differences(wanted);
    this.state = this.scenes.has(this.keyOf(asked)) ? asked : {};
    if (COURSE.app) this.offer.append(this.appOffer());
    await this.move({});
  }

  act(action, value, pick) {
    return pick && this.move(pick);
  }

  isReady(pick) {
    return Boolean(pick) && this.scenes.has(this.keyOf(this.after(pick)));
  }

  isWaitingFor() {
    return false;
  }

  close() {
    this.turn++;
    this.element.remove();
    this.painter?.release();
  }

  keyOf(state) {
    return JSON.stringify(Object.entries(state).sort());
  }

  differences(values) {
    return Object.fromEntries(Object.entries(values).filter(([name, text]) => text !== (this.data.own[name] ?? text)));
  }

  after(pick) {
    return this.differences({ ...this.state, ...pick });
  }

  async move(pick) {
    const state = this.after(pick);
    const parts = this.scenes.get(this.keyOf(state));
    if (!parts) return this.tell(`That was not worked out ahead${this.link ? ", so it needs the app: see the foot of this page" : ""}.`);
    const turn = ++this.turn;
    this.state = state;
    if (pick.step) Object.assign(this.painter, { position: pick.step, jump: turn });
    if (this.link) this.link.href = this.appAddress();
    try {
      await this.painter.prepare(this.data.shared, parts);
      if (turn !== this.turn) return;
      this.tell("");
      await this.painter.paint(this.scene, this.data.shared, parts);
      if (pick.step) this.scene.querySelector(".component.player")?.scrollIntoView({ block: "end" });
      else if (pick.view) this.scene.querySelector(".tabs").scrollIntoView({ block: "nearest" });
      this.onShown?.(state);
    } catch (error) {
      this.tell(error.message);
    }
  }

  tell(text) {
    Object.assign(this.message, { textContent: text, hidden: !text });
    if (text) this.message.scrollIntoView({ block: "nearest" });
  }

  appAddress() {
    const values = new URLSearchParams({ ...this.step.texts, ...this.state });
    return `${COURSE.app}/${this.step.page === "start" ? "" : this.step.page}?${values}`;
  }

  appOffer() {
    this.link = html("a", { target: "_blank", rel: "noreferrer" }, "open this example in it");
    return html("p", { class: "offer" }, `To ${this.data.needsApp}, you need the app: `, this.link, ".");
  }
}
