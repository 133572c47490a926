// Ties the parts together. Streamlit calls `mount` on every rerun; the player stays, and takes up only what changed.

const STEP_MILLISECONDS = 650;
const LONGEST_PASS_MILLISECONDS = 45_000;
const LEAST_STAGE = 270;
const players = new WeakMap();

export default function mount({ parentElement, data }) {
  if (!players.has(parentElement)) players.set(parentElement, new Player(parentElement));
  const player = players.get(parentElement);
  player.load(data);
  return () => player.leaveIfRemoved();
}

class Player {
  constructor(parent) {
    Object.assign(this, { data: {}, playing: false, zoomed: false, projecting: false });
    const actions = this.actions();
    this.controls = new Controls(actions);
    this.chart = new Chart(actions.open);
    this.inspector = new Inspector({ onChoose: actions.choose, onGuess: actions.guess });
    const keys = "Chart. Left and right arrows step, space plays, and Shift with an arrow opens a neighbouring cell.";
    const frame = { class: "viewport", role: "application", tabindex: 0, "aria-label": keys };
    this.viewport = html("div", frame, html("div", {}, this.chart.triangle, this.chart.wordRow));
    this.passStrip = html("div", { class: "passes", role: "group", "aria-label": "Passes" });
    this.code = html("ol", { class: "code panel", "aria-label": "Algorithm", tabindex: 0 });
    this.caption = html("p", { class: "caption", role: "status" });
    this.goToPass = actions.goTo;
    this.stage = html("div", { class: "stage" }, this.code, this.viewport, this.caption, this.inspector.element);
    this.root = html("div", { class: "player", role: "group", "aria-label": "Chart player" });
    this.root.append(this.controls.element, this.passStrip, this.stage);
    this.root.onkeydown = (event) => handleKey(event, actions);
    this.root.onfullscreenchange = () => document.fullscreenElement || this.project(false);
    parent.append(this.root);
    new ResizeObserver(() => requestAnimationFrame(() => this.render())).observe(this.viewport);
    this.page = document.querySelector('[data-testid="stMainBlockContainer"]');
    this.pageWatcher = new ResizeObserver(() => requestAnimationFrame(() => this.fitWindow()));
    if (this.page) this.pageWatcher.observe(this.page);
  }

  /** Whatever stands above the player, a short chart ends where the unscrolled window does. */
  fitWindow() {
    if (this.projecting || !this.root.isConnected) return;
    const above = this.stage.getBoundingClientRect().top - this.page.getBoundingClientRect().top;
    const left = Math.floor(innerHeight - above - 10);
    this.root.style.setProperty("--room-left", left >= LEAST_STAGE ? `${left}px` : "");
  }

  load(data) {
    const old = this.data;
    const sent = data.position !== old.position || data.jump !== old.jump;
    if (!sent && data.payload === old.payload) return;
    const [oldWords, position] = [String(this.model?.words), this.timeline?.position];
    const wasTable = this.timeline?.modes.has("table");
    this.data = data;
    this.offline = Boolean(data.offline);
    if (data.payload !== old.payload) this.model = new Model(data.payload);
    this.timeline = new Timeline(this.model);
    // A change of settings leaves the player at its cell, so that one can watch that cell change.
    if (sent) this.timeline.position = data.position;
    else if (String(this.model.words) === oldWords) this.timeline.position = position;
    if (wasTable && !data.position) this.timeline.modes.add("table");
    if (this.model.gold == null) this.timeline.modes.delete("gold");
    this.playing &&= !sent && !this.timeline.finished;
    this.render();
  }

  actions() {
    const then =
      (change) =>
      (...values) => {
        change(...values);
        this.render();
      };
    const paused = (change) =>
      then((...values) => {
        this.playing = false;
        change(...values);
      });
    const picture = () => chartFigure(this.root, this.model, this.timeline);
    const slides = () => new Slides(this.model, this.timeline.pass, this.timeline.modes.has("table"));
    const tree = () => this.model.answer(this.timeline.pass)[0];
    const saveLatex = (stem, text) => saveFile(`${stem}.tex`, "text/plain", text);
    return {
      play: then(() => this.togglePlaying()),
      first: paused(() => this.timeline.goTo(0, 0)),
      last: paused(() => this.timeline.finish()),
      back: paused(() => this.timeline.back()),
      forward: paused(() => this.timeline.forward()),
      scrub: paused((step) => this.timeline.goTo(this.timeline.pass, step)),
      goTo: paused((pass, step) => this.timeline.goTo(pass, step)),
      open: paused((number) => this.timeline.open(number)),
      moveCell: paused((byStart, byEnd) => this.moveCell(byStart, byEnd)),
      choose: paused((candidate) => this.timeline.choose(candidate)),
      guess: paused((guess) => Object.assign(this.timeline, { guess, revealed: true })),
      gold: then(() => this.model.gold != null && this.timeline.toggle("gold")),
      code: then(() => this.timeline.toggle("code")),
      predict: paused(() => this.timeline.toggle("predict")),
      table: then(() => this.timeline.toggle("table")),
      zoom: then(() => (this.zoomed = !this.zoomed)),
      projector: () => this.project(!this.projecting),
      leave: () => {
        this.controls.closeMenus();
        this.project(false);
      },
      saveSvg: () => saveSvg("chart", picture()),
      savePng: () => savePng("chart", picture()),
      saveLatex: () => saveLatex("chart", slides().chart(this.timeline.filledCells, this.timeline.step === this.timeline.lastStep)),
      saveFrames: () => saveFile("chart-steps.zip", "application/zip", zipped(chartFrames(this.root, this.model, this.timeline))),
      saveOverlays: () => saveLatex("chart-steps", slides().overlays()),
      saveTreeSvg: () => saveSvg("tree", treeFigure(this.root, this.model, tree())),
      saveTreeLatex: () => saveLatex("tree", treeLatex(this.model, tree())),
      savePage: async () => {
        const data = { payload: this.data.payload, position: this.timeline.position };
        saveFile("chart-player.html", "text/html", await offlinePage(this.root, this.model, data));
      },
    };
  }

  moveCell(byStart, byEnd) {
    const cell = this.timeline.scene().cell ?? { start: 0, end: 1 };
    const overhang = byStart === 0 && cell.end + byEnd > this.model.size ? 1 : 0;
    const [start, end] = [cell.start + byStart - overhang, cell.end + byEnd - overhang];
    if (start >= 0 && start < end && end <= this.model.size) this.timeline.open(this.model.cellNumber(start, end));
  }

  togglePlaying() {
    this.playing = !this.playing;
    cancelAnimationFrame(this.frame);
    if (!this.playing) return;
    if (this.timeline.finished) this.timeline.goTo(0, 0);
    else this.timeline.forward();
    let [last, waited] = [performance.now(), 0];
    const tick = (now) => {
      if (!this.playing) return;
      // After a spell in a hidden tab, go on from where it stopped.
      waited += clamp(now - last, 0, 250) * Number(this.controls.speed.value);
      last = now;
      let moved = false;
      while (this.playing && waited >= this.dwell()) {
        waited -= this.dwell();
        if (!this.timeline.concealed) this.timeline.forward();
        this.playing = !this.timeline.finished && !this.timeline.concealed;
        moved = true;
      }
      if (moved) this.render();
      this.frame = requestAnimationFrame(tick);
    };
    this.frame = requestAnimationFrame(tick);
  }

  /** How long the current step stays up at normal speed. Empty cells and large charts go by faster. */
  dwell() {
    const { cell, pass } = this.timeline;
    if (!cell) return 2 * STEP_MILLISECONDS;
    const usual = Math.min(STEP_MILLISECONDS, LONGEST_PASS_MILLISECONDS / this.model.passes[pass].rows.size);
    return cell.best ? usual : usual / 4;
  }

  project(wanted) {
    if (wanted === this.projecting) return;
    this.projecting = wanted;
    // Where full screen is refused, the style sheet still fills the window.
    if (wanted) this.root.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
    this.render();
    this.viewport.focus({ preventScroll: true });
  }

  render() {
    const { model, timeline, root } = this;
    if (!root.isConnected) return;
    const scene = timeline.scene();
    root.classList.toggle("projecting", this.projecting);
    root.classList.toggle("with-code", timeline.modes.has("code"));
    root.classList.toggle("long", model.size > 14);
    root.classList.toggle("in-passes", model.narration.passes);
    root.classList.toggle("as-table", timeline.modes.has("table"));
    root.classList.toggle("exhaustive", model.narration.exhaustive);
    root.classList.toggle("zoomed", this.zoomed);
    root.dataset.position = timeline.position;
    if ((window.dtkLink ??= {}).step !== timeline.position) window.dispatchEvent(new Event("dtk-link"));
    window.dtkLink.step = timeline.position;
    this.controls.show(this);
    showPasses(this.passStrip, model, timeline, this.goToPass);
    showPseudocode(this.code, model, timeline.concealed ? "span" : timeline.move.line);
    this.caption.ariaLive = this.playing ? "off" : "polite";
    this.caption.textContent = this.caption.title = caption(model, timeline, scene);
    this.inspector.show(model, timeline, scene);
    this.renderChart(scene);
  }

  renderChart(scene) {
    const { model, timeline, chart, viewport } = this;
    const room = { width: viewport.offsetWidth, height: viewport.offsetHeight };
    if (room.width < 60) return;
    const isTable = timeline.modes.has("table");
    const layout = [isTable, timeline.pass, room.width, room.height, this.zoomed, this.projecting].join();
    if (model !== chart.model || layout !== this.layout) {
      const scale = this.projecting ? clamp(room.height / 330, 1.2, 2.4) : 1;
      chart.draw(model, timeline.pass, this.zoomed ? null : room, scale, isTable);
      this.layout = layout;
    }
    chart.show(timeline, scene);
    if (!this.zoomed || !scene.cell) return;
    const { x, y } = chart.geometry.centre(scene.cell);
    const { cellHeight, wordHeight } = chart.geometry;
    const outside = (place, from, size) => place < from + cellHeight || place > from + size - cellHeight;
    if (outside(x, viewport.scrollLeft, room.width)) viewport.scrollLeft = x - room.width / 2;
    if (outside(y, viewport.scrollTop, room.height - wordHeight)) viewport.scrollTop = y - room.height / 3;
  }

  /** Streamlit also cleans up after a superseded rerun, when the player is still on the page. */
  leaveIfRemoved() {
    if (this.root.isConnected) return;
    this.playing = false;
    this.pageWatcher.disconnect();
    delete window.dtkLink?.step;
  }
}
