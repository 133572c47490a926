// The page's line to the worker, with the one line of text that says what the engine is doing.
/* exported engine */
/* global html, packFiles, keptOnDevice, uploads */

const PACK_TITLES = { core: "the engine", model: "the language model", plots: "the plots" };
const newAddress = () => URL.createObjectURL(new Blob(["."]));

class Engine {
  constructor() {
    Object.assign(this, { fetched: {}, waiting: new Map(), calls: 0, turn: Promise.resolve(), isReady: false, failure: "" });
    this.bar = html("progress", { "aria-label": "Loaded so far" });
    this.words = html("span");
    this.line = html("p", { class: "engine", "aria-live": "polite", hidden: "" }, this.words, this.bar);
  }

  say(text, done, total) {
    this.words.textContent = text + (total ? `: ${(done / 1e6).toFixed(0)} of ${(total / 1e6).toFixed(0)} MB` : "");
    Object.assign(this.bar, { hidden: !total, max: total ?? 1, value: done ?? 0 });
    this.line.hidden = !text;
    this.line.classList.toggle("is-failure", Boolean(this.failure));
  }

  start() {
    return (this.starting ??= this.load().catch((error) => this.fail(error)));
  }

  async load() {
    if (location.protocol === "file:") throw new Error("a browser runs it only from a web server, and this is a folder");
    const files = await this.filesOf("core");
    this.say("Starting the engine");
    // A worker that is made from a blob keeps this page's content security policy.
    this.worker = new Worker(URL.createObjectURL(new Blob([files["worker.js"]], { type: "text/javascript" })), { type: "module" });
    this.worker.onmessage = ({ data }) => (data.doing ? this.say(data.doing) : this.waiting.get(data.id)(data));
    this.worker.onerror = (error) => this.waiting.forEach((end) => end({ fault: error.message || "its worker stopped", isFatal: true }));
    await this.call("core", { files }, Object.values(files));
    [this.isReady, this.probe] = [true, newAddress()];
    this.say("");
  }

  fail(error) {
    const isMemory = /memory|allocat/i.test(error.message);
    const cause = isMemory ? "ran out of memory" : `${this.isReady ? "stopped" : "could not load"} (${error.message.trim().split("\n").at(-1)})`;
    this.failure ||= `The engine ${cause}, so only the prepared examples work. Reload to try again.`;
    this.isReady = false;
    this.worker?.terminate();
    this.say(this.failure);
  }

  filesOf(pack) {
    return packFiles(pack, (done, total) => this.failure || this.say(`Loading ${PACK_TITLES[pack]}`, done, total));
  }

  call(task, message, transfer = []) {
    const id = this.calls++;
    this.worker.postMessage({ id, task, ...message }, transfer);
    return new Promise((resolve, reject) => this.waiting.set(id, ({ result, fault, isFatal }) => {
      this.waiting.delete(id);
      if (isFatal) this.fail(new Error(fault));
      return fault ? reject(new Error(fault)) : resolve(result);
    }));
  }

  /** Gives up the scene that is being worked out. */
  supersede() {
    URL.revokeObjectURL(this.ticket);
    this.ticket = undefined;
  }

  /** Lets a download that failed be tried again. */
  forgetFailures() {
    this.fetched = Object.fromEntries(Object.entries(this.fetched).filter(([, fault]) => !fault));
  }

  /** One request at a time. The answer to a scene that was given up is empty. */
  ask(request, canBeGivenUp) {
    const ticket = canBeGivenUp && (this.ticket = newAddress());
    const answering = this.turn.then(async () => {
      while (!ticket || ticket === this.ticket) {
        if (this.failure) throw new Error(this.failure);
        const whole = JSON.stringify({ ...request, fetched: this.fetched, yours: keptOnDevice("yours") });
        const answer = JSON.parse(await this.call("answer", { request: whole, whileOpen: ticket && { ticket, probe: this.probe } }));
        if (!answer.needs) return answer;
        await this.supply(answer.needs, ticket);
      }
      return {};
    });
    const end = () => this.failure || this.say("") || URL.revokeObjectURL(ticket);
    this.turn = answering.then(end, end);
    return answering;
  }

  /** A download goes on while newer input, which may not need it, is answered. */
  async supply(name, ticket) {
    const supplying = ((this.supplies ??= {})[name] ??= this.bring(name).finally(() => delete this.supplies[name]));
    const pause = () => new Promise((resolve) => setTimeout(resolve, 100));
    while (this.supplies[name] && (!ticket || ticket === this.ticket)) await Promise.race([supplying, pause()]);
  }

  async bring(name) {
    const digest = name.match(/^upload (.*)/)?.[1];
    try {
      if (digest) {
        await this.call("write", { name: digest, bytes: await uploads((store) => store.get(digest)) ?? await Promise.reject() });
      } else {
        const files = await this.filesOf(name);
        this.say(`Starting ${PACK_TITLES[name]}`);
        await this.call(name, { files }, Object.values(files));
      }
      this.fetched[name] = "";
    } catch {
      this.fetched[name] = digest ? "this file is no longer kept; open it again"
        : `${PACK_TITLES[name]} could not be fetched. Connect to the network, and try again`;
    }
    if (!this.failure) this.say("");
  }
}

const engine = new Engine();
