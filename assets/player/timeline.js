// Where the player stands, how it moves, and how a link spells that.
// Within a pass, step 0 is the empty chart, step n fills cell n, and the step after the last cell gives the answer.

const MODES = ["gold", "code", "predict", "table"];
const FEW_WORDS = 10;

class Timeline {
  constructor(model) {
    this.model = model;
    this.lastStep = model.cellCount + 1;
    this.lastPass = model.passes.length - 1;
    this.modes = new Set();
    this.finish();
  }

  get finished() {
    return this.pass === this.lastPass && this.step === this.lastStep;
  }

  get atStart() {
    return this.pass === 0 && this.step === 0;
  }

  /** The cell being filled, if any. */
  get cell() {
    return this.step > 0 && this.step < this.lastStep ? this.model.cell(this.pass, this.step) : null;
  }

  /** The moves within this step. Only with the algorithm on show are they visited one by one. */
  get moves() {
    return this.cell ? movesOf(this.model, this.cell) : [{ line: this.step === 0 ? "begin" : "answer" }];
  }

  get move() {
    return this.moves.at(this.line ?? -1);
  }

  /** Whether the cell's outcome waits for the viewer's prediction. */
  get concealed() {
    return this.modes.has("predict") && this.cell != null && !this.revealed;
  }

  /** How many cells show their contents. */
  get filledCells() {
    return this.concealed || this.line != null ? this.step - 1 : Math.min(this.step, this.model.cellCount);
  }

  /** `line` is the place among the step's moves, and null for the last. */
  goTo(pass, step, line = null) {
    this.pass = clamp(pass, 0, this.lastPass);
    this.step = clamp(step, 0, this.lastStep);
    this.line = this.byLine && line != null && line < this.moves.length - 1 ? line : null;
    this.opened = this.chosen = this.guess = null;
    this.revealed = false;
  }

  get byLine() {
    return this.modes.has("code") && !this.modes.has("predict");
  }

  finish() {
    this.goTo(this.lastPass, this.lastStep);
  }

  forward() {
    if (this.concealed) this.revealed = true;
    else if (this.line != null) this.goTo(this.pass, this.step, this.line + 1);
    else if (this.step < this.lastStep) this.goTo(this.pass, this.neighbour(1), 0);
    else if (this.pass < this.lastPass) this.goTo(this.pass + 1, 0);
  }

  back() {
    const line = this.line ?? this.moves.length - 1;
    if (this.byLine && line > 0) this.goTo(this.pass, this.step, line - 1);
    else if (this.step > 0) this.goTo(this.pass, this.neighbour(-1));
    else if (this.pass > 0) this.goTo(this.pass - 1, this.lastStep);
  }

  /** In a long sentence most cells have nothing to try, and stepping passes over those. */
  neighbour(direction) {
    const { rows } = this.model.passes[this.pass];
    const visitsAll = this.model.size <= FEW_WORDS && rows.size > 0;
    let step = this.step + direction;
    while (!visitsAll && step > 0 && step < this.lastStep && !rows.has(step)) step += direction;
    return step;
  }

  /** Look into a filled cell, or go to one that is not filled yet. */
  open(number) {
    if (number > this.filledCells) return this.goTo(this.pass, number);
    this.opened = number;
    this.chosen = null;
  }

  choose(candidate, word = candidate && `pick${this.model.nameOf(candidate)}`) {
    [this.chosen, this.chosenAs] = [candidate, word];
  }

  toggle(mode) {
    if (!this.modes.delete(mode)) this.modes.add(mode);
    if (!this.byLine) this.line = null;
    if (mode !== "predict" || !this.modes.has(mode)) return;
    const firstPhrase = [...this.model.passes[0].rows.keys()].find(
      (number) => number > this.model.size && this.model.cell(0, number).best,
    );
    if (this.cell || this.opened) this.goTo(this.pass, this.opened ?? this.step);
    else this.goTo(0, firstPhrase ?? 1);
  }

  /** For example "pass2_at2-5_gold"; the finished chart is "". It names cells, so it outlasts a change of settings.
   * A link may also say "lost", for the candidate that the original tree needed, or "dotted". */
  get position() {
    const span = (number) => `${this.model.spans[number].start}-${this.model.spans[number].end}`;
    const words = [
      this.lastPass > 0 && !this.finished && `pass${this.pass + 1}`,
      this.step === 0 && "start",
      this.cell && `at${span(this.step)}`,
      this.line != null && `line${this.line + 1}`,
      this.opened && `open${span(this.opened)}`,
      this.chosen && this.chosenAs,
      ...MODES.filter((mode) => this.modes.has(mode)),
    ];
    return words.filter(Boolean).join("_");
  }

  set position(text) {
    const words = text.split("_");
    const numbers = (name) => {
      const pattern = new RegExp(`^${name}(\\d+)(?:-(\\d+))?$`);
      return (
        words
          .map((word) => pattern.exec(word))
          .find(Boolean)
          ?.slice(1)
          .map(Number) ?? []
      );
    };
    const cell = (name) => {
      const [start, end] = numbers(name);
      return start < end && end <= this.model.size ? this.model.cellNumber(start, end) : null;
    };
    this.modes = new Set(MODES.filter((mode) => words.includes(mode)));
    const step = words.includes("start") ? 0 : (cell("at") ?? this.lastStep);
    const [pass = step === this.lastStep ? this.lastPass + 1 : 1] = numbers("pass");
    const [line] = numbers("line");
    this.goTo(pass - 1, step, line ? line - 1 : null);
    if (cell("open")) this.open(cell("open"));
    const shown = this.scene().cell;
    const [picked] = numbers("pick");
    if (!shown) return;
    if (picked != null) this.choose(shown.candidates.find((one) => this.model.nameOf(one) === picked));
    else if (words.includes("lost")) this.choose(this.model.lostIn(shown), "lost");
    else if (words.includes("dotted")) this.choose(shown.kept.find((one) => !one.complete), "dotted");
  }

  /** What the chart and the inspector show now. */
  scene() {
    const answered = this.step === this.lastStep;
    const number = this.opened ?? (answered ? this.model.cellCount : this.step);
    const cell = number ? this.model.cell(this.pass, number) : null;
    const move = this.opened || answered ? { line: "keep" } : this.move;
    const concealed = this.concealed && !this.opened;
    const listed = cell && !concealed ? cell.candidates.filter((candidate) => takesPart(candidate, move)) : [];
    const inAnswer = answered && this.model.answer(this.pass).find((node) => node.number === number);
    const usual = (inAnswer && listed.find((one) => this.model.matches(one, inAnswer.part))) || cell?.best;
    const candidate = [this.chosen, usual].find((one) => listed.includes(one)) ?? listed[0];
    return { cell, move, concealed, listed, candidate, showsAnswer: answered && !this.opened && !this.chosen };
  }
}
