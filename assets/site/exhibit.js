// One step's example: its sliders, and the scene that they and the clicks have led to.
/* global COURSE, html, loaded, Painter */
/* exported Exhibit */

class Exhibit {
  constructor(step) {
    Object.assign(this, { step, state: {}, turn: 0 });
    this.sliders = html("div", { class: "sliders" });
    this.scene = html("div", { class: "group scene" }, html("p", { class: "caption" }, "Loading…"));
    this.message = html("p", { class: "text warning", role: "alert", hidden: "" });
    this.offer = html("div");
    this.element = html("div", { class: "group" }, this.sliders, this.message, this.scene, this.offer);
  }

  async open(wanted) {
    try {
      this.data = await loaded(this.step.file);
    } catch (error) {
      this.scene.replaceChildren();
      return this.tell(error.message);
    }
    this.scenes = new Map(this.data.scenes.map(([state, parts]) => [this.keyOf(state), parts]));
    this.painter = new Painter(this.data.shared, this.step.position, (pick) => this.move(pick));
    const asked = this.differences(wanted);
    this.state = this.scenes.has(this.keyOf(asked)) ? asked : {};
    this.sliders.append(...this.data.sliders.map((slider) => this.slider(slider)));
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
    return Object.fromEntries(Object.entries(values).filter(([name, text]) => text !== this.data.own[name]));
  }

  async move(pick) {
    const state = this.differences({ ...this.state, ...pick });
    const parts = this.scenes.get(this.keyOf(state));
    if (!parts) return this.tell("That was not worked out ahead, so it needs the app: see the foot of this page.");
    const turn = ++this.turn;
    this.state = state;
    this.link.href = this.appAddress();
    try {
      await this.painter.prepare(parts);
      if (turn !== this.turn) return;
      this.tell("");
      await this.painter.paint(this.scene, parts);
      this.onShown?.(state);
    } catch (error) {
      this.tell(error.message);
    }
  }

  tell(text) {
    Object.assign(this.message, { textContent: text, hidden: !text });
    if (text) this.message.scrollIntoView({ block: "nearest" });
  }

  slider({ name, label, meaning, stops }) {
    const shown = html("output");
    const input = html("input", { type: "range", name, min: 0, max: stops.length - 1 });
    const show = () => (shown.textContent = input.ariaValueText = Number(stops[input.value]).toLocaleString("en"));
    input.value = stops.indexOf(this.state[name] ?? this.data.own[name]);
    input.oninput = () => show() && this.move({ [name]: stops[input.value] });
    show();
    return html("label", { title: meaning }, html("span", {}, label[0].toUpperCase() + label.slice(1)), input, shown);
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
