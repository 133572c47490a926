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

  async open(wanted) {
    try {
      this.data = await loaded(this.step.file);
    } catch (error) {
      this.scene.replaceChildren();
      return this.tell(error.message);
    }
    this.scenes = new Map(this.data.scenes.map(([state, parts]) => [this.keyOf(state), parts]));
    this.painter = new Painter(this.data.shared, this.step.position, (pick) => this.move(pick), (pick) => this.scenes.has(this.keyOf(this.after(pick))));
    const asked = this.differences(wanted);
    this.state = this.scenes.has(this.keyOf(asked)) ? asked : {};
    this.offer.append(this.appOffer());
    return this.move({});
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
    if (!parts) return this.tell("That was not worked out ahead, so it needs the app: see the foot of this page.");
    const turn = ++this.turn;
    this.state = state;
    if (pick.step) Object.assign(this.painter, { position: pick.step, jump: turn });
    this.link.href = this.appAddress();
    try {
      await this.painter.prepare(parts);
      if (turn !== this.turn) return;
      this.tell("");
      await this.painter.paint(this.scene, parts);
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
    const values = new URLSearchParams(this.step.link);
    for (const [name, text] of Object.entries(this.state)) values.set(name, text);
    return `${COURSE.app}/${this.step.page === "start" ? "" : this.step.page}?${values}`;
  }

  appOffer() {
    this.link = html("a", { target: "_blank", rel: "noreferrer" }, "open this example in it");
    const code = (text) => html("code", {}, text);
    const how = ["DTK Explorer runs on your own computer, with Python 3.11 or later. Get its folder from whoever made this site, ",
      "run ", code("make run"), " there (or ", code("pip install ."), " and then ", code("dtk app"), "), and ", this.link, "."];
    const isLocal = /^http:\/\/(127\.0\.0\.1|localhost)\b/.test(COURSE.app);
    const summary = html("summary", {}, `To ${this.data.needsApp}, you need the app`);
    return html("details", { class: "offer" }, summary, html("p", {}, isLocal ? how : ["This course has it running: ", this.link, "."]));
  }
}
