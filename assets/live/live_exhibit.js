// An example on a live site. It starts on what was packed, and the engine takes over once it is there.
/* exported LiveExhibit */
/* global COURSE, Exhibit, engine, keptOnDevice, keepOnDevice, uploads, saveFile, openPage */

const OF_ONE_TAB = ["hide", "step"];
// As in teaching/questions/scene.py. Answers have a store of their own, which Back and other pages leave alone.
const isAnswer = (name) => name.startsWith("~answer ");

class LiveExhibit extends Exhibit {
  /** `texts` is the whole state. Without it, the state is the step's, changed by `wanted`. */
  async open(wanted, texts, isLink) {
    Object.assign(this, { actions: [], edited: [], isLink, values: {}, omissions: [] });
    const isQuestion = this.step.page === "question";
    const whole = isQuestion ? { ...this.step.texts, ...keptOnDevice("answers") } : texts ?? { ...this.step.texts, ...wanted };
    await this.load();
    if (this.isClosed) return;
    const changed = Object.entries(whole).filter(([name, text]) => name !== "step" && text !== (this.step.texts[name] ?? COURSE.defaults[this.step.page]?.[name] ?? text));
    const asked = Object.fromEntries(changed);
    this.painter.position = whole.step ?? "";
    const isPacked = this.scenes.has(this.keyOf(asked));
    this.texts = whole;
    // Another example must not pass for the one that was asked for.
    this.hasLeftPacked = !isPacked || isQuestion;
    if (isPacked) await this.move(asked);
    this.work();
  }

  close() {
    super.close();
    this.isClosed = true;
    engine.supersede();
  }

  get canType() {
    return !engine.failure;
  }

  isReady(pick) {
    return !engine.failure || super.isReady(pick);
  }

  act(action, value, pick) {
    const isOnPacked = !this.hasLeftPacked && !engine.isReady;
    if (engine.failure && this.isPainted) return this.backToPacked();
    if (engine.failure || (isOnPacked && pick && super.isReady(pick))) return this.actOnPacked(pick);
    this.hasLeftPacked = true;
    // A newer text or position takes the place of one that has not had its turn. Clicks all count.
    if (action && this.actions.at(-1)?.action === action && action.startsWith("control")) this.actions.pop();
    if (action) this.actions.push({ action, value });
    this.isStale = true;
    engine.supersede();
    return this.work();
  }

  actOnPacked(pick) {
    if (!pick) return this.tell("Only the prepared examples work, as the engine is not running.");
    this.texts = { ...this.texts, ...pick };
    return this.move(pick);
  }

  isWaitingFor(action) {
    return this.actions.some((each) => each.action === action) || this.acting === action;
  }

  work() {
    this.isStale = true;
    return (this.working ??= this.workOff().finally(() => (this.working = undefined)));
  }

  async workOff() {
    this.scene.ariaBusy = this.hasLeftPacked;
    await engine.start();
    while (this.isStale && !this.isClosed && !engine.failure) {
      this.isStale = false;
      try {
        while (this.actions.length && !this.isClosed) await this.carryOut(this.actions.shift());
        if (!this.isClosed) await this.show();
      } catch (error) {
        if (!engine.failure) console.error(error);
        if (!engine.failure) this.tell("This page stopped because of a bug. Your input is kept: change it, or go to another page.");
      }
      this.acting = undefined;
    }
    if (engine.failure && !this.isClosed && (this.isPainted || this.hasLeftPacked)) await this.backToPacked();
    this.scene.ariaBusy = false;
  }

  backToPacked() {
    Object.assign(this, { state: {}, texts: this.step.texts, isPainted: false, hasLeftPacked: false, hasFallenBack: true });
    return this.move({});
  }

  request(more) {
    // Another tab may have answered since.
    if (this.step.page === "question") this.texts = { ...this.texts, ...keptOnDevice("answers") };
    const open = [...this.painter.opened].filter(([, isOpen]) => isOpen).map(([title]) => title);
    return { page: this.step.page, texts: this.texts, control: this.control, open, ...more };
  }

  async carryOut({ action, value }) {
    this.acting = action;
    if (value instanceof File) {
      if (value.size <= COURSE.mostFileBytes) await engine.call("write", { name: "incoming", bytes: await value.arrayBuffer() });
      value = { name: value.name, size: value.size };
    }
    const answer = await engine.ask(this.request({ action, value }));
    [this.complaint, this.acting] = [answer.complaint, undefined];
    if (answer.download) saveFile(answer.download, "application/octet-stream", await engine.call("read", { name: "outgoing" }));
    if (!answer.texts) return;
    await this.keepFiles(answer, action);
    keepOnDevice("yours", { ...keptOnDevice("yours"), ...answer.yours });
    const given = answer.edited.filter(isAnswer).map((name) => [name, answer.texts[name]]);
    if (given.length) keepOnDevice("answers", { ...keptOnDevice("answers"), ...Object.fromEntries(given) });
    if (answer.triesAgain) engine.forgetFailures();
    if (answer.opens) return openPage(answer.opens, answer.texts);
    if (answer.jumps) Object.assign(this.painter, { position: answer.texts.step, jump: this.painter.jump + 1 });
    if (answer.texts.step !== this.texts.step) this.painter.position = answer.texts.step ?? "";
    Object.assign(this, { texts: answer.texts, control: answer.control, isLink: false });
    this.edited.push(...answer.edited);
    this.remember();
  }

  /** A file that is removed from its input leaves the device's store too. */
  async keepFiles({ files, texts }, action) {
    const isNamed = (digest, state) => Object.values(state).some((text) => text.includes(digest));
    try {
      for (const name of files) {
        const bytes = await engine.call("read", { name });
        await uploads((store) => store.put(bytes, name));
      }
      for (const digest of action.startsWith("file") ? await uploads((store) => store.getAllKeys()) : []) {
        if (isNamed(digest, this.texts) && !isNamed(digest, texts)) await uploads((store) => store.delete(digest));
      }
    } catch {
      if (files.length) this.complaint = "This browser keeps no files, so this one will be gone after a reload.";
    }
  }

  remember() {
    if (this.edited.length && this.step.page !== "question") keepOnDevice("inputs", Object.fromEntries(Object.entries(this.texts).filter(([name]) => !OF_ONE_TAB.includes(name))));
    this.onChanged?.();
  }

  async show() {
    const slow = setTimeout(() => (this.scene.ariaBusy = this.hasLeftPacked), 250);
    const answer = await engine.ask(this.request({ isLink: this.isLink, edited: this.edited }), true).finally(() => clearTimeout(slow));
    if (!answer.parts || this.isClosed) return;
    keepOnDevice("yours", { ...keptOnDevice("yours"), ...answer.yours });
    if (this.isStale) return;
    Object.assign(this, { texts: answer.texts, values: answer.link, omissions: answer.omissions, isPainted: true, hasLeftPacked: true });
    this.remember();
    this.edited = [];
    this.turn++;
    await this.painter.prepare(answer.shared, answer.parts);
    if (this.isClosed) return;
    this.tell([this.complaint, answer.complaint].filter(Boolean).join(" "));
    this.complaint = "";
    await this.painter.paint(this.scene, answer.shared, answer.parts);
    this.scene.ariaBusy = this.isStale;
    this.scene.dataset.answers = Number(this.scene.dataset.answers ?? 0) + 1;
  }

  /** The parameters of a link to what is on show, with the places that components have moved to by themselves. */
  get linkValues() {
    const values = this.isPainted ? this.values : { ...this.step.texts, ...this.state };
    const shown = Object.entries({ ...values, ...window.dtkLink }).filter(([name, text]) => !name.startsWith("~") && (text || (name !== "step" && name in values)));
    return Object.fromEntries(shown);
  }
}
