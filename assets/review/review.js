// The review screen. Moves show at once, from neighbours that the server has sent ahead.
/* global isAbout, notesOf, outboxFor, showPiles, showRows, showSentence, showTrees, tagsByKey */

const TYPING_PAUSE_MILLISECONDS = 500;
const WAITING_KEYS = /^(.|Arrow(Left|Right)|Escape|Enter|Backspace)$/u;
const VERSIONS_REMEMBERED = 20;
let onScreen;

class Review {
  constructor(root) {
    this.root = root;
    this.part = (selector) => root.querySelector(selector);
    this.outbox = outboxFor(root);
    this.earlyKeys = [];
    const { part } = this;
    part(".previous").onclick = () => this.goTo(this.at - 1);
    part(".next").onclick = () => this.goTo(this.at + 1);
    part("select").onchange = ({ target }) => this.act({ kind: "grouping", name: target.value });
    part(".legend input").onchange = ({ target }) => this.act({ kind: "whole", isWhole: target.checked });
    for (const button of root.querySelectorAll("[data-request]")) {
      button.onclick = () => this.act({ kind: button.dataset.request, index: this.index });
    }
    part(".new-tag").onchange = () => this.takeTypedTags();
    part("textarea").oninput = ({ target }) => this.note(target.value);
    part("textarea").onblur = () => this.outbox.send();
    root.addEventListener("keydown", (event) => this.keyInside(event));
    new ResizeObserver(() => showTrees(this)).observe(part(".trees"));
    // A tab that was clicked would keep the arrow keys. One that was reached by keyboard should.
    document.querySelector('[role="tab"]:focus:not(:focus-visible)')?.blur();
  }

  get index() {
    return this.row?.index;
  }

  // What tags and notes go on: a system's tree by its number, "error" or "sentence". It is the open run's tree at first.
  get scope() {
    const last = Math.max(this.data.systems.length - 1, 0);
    return this.chosenScope === undefined || this.chosenScope > last ? last : this.chosenScope;
  }

  get subject() {
    return this.subjectFor(this.scope);
  }

  // The line of the verdict that is chosen, even if the server has not yet heard of it.
  get line() {
    const click = this.outbox.actions.findLast((action) => action.kind === "line" && action.index === this.index);
    return click?.line ?? this.current?.line;
  }

  get current() {
    return this.data.cases[this.index];
  }

  subjectFor(scope) {
    const line = this.current?.lines[this.line];
    if (!this.row || (scope === "error" && !line?.error)) return undefined;
    const found = scope === "sentence" ? "" : this.row.found[scope === "error" ? line.system : scope];
    return { run: this.data.run, index: this.index, tree: this.row.tree, found, error: scope === "error" ? line.error : "" };
  }

  choose(scope) {
    this.takeTypedTags();
    this.chosenScope = scope;
    this.show();
  }

  chooseLine(line) {
    if (!this.current?.lines[line]) return;
    this.takeTypedTags();
    this.act({ kind: "line", index: this.index, line });
    this.show();
  }

  update(data, deliver) {
    const isFirst = !this.data;
    this.data = data;
    this.outbox.deliver = deliver;
    this.outbox.drop((action) => data.taken.includes(action.id));
    if (isFirst) this.outbox.send();
    this.show();
    for (const key of this.earlyKeys.splice(0)) this.replay(key);
  }

  // A move names its sentence, since a tag may change the list before the server has heard of the move.
  locate() {
    const { rows, first, at } = this.data;
    const move = this.outbox.actions.findLast((action) => action.kind === "go") ?? { at };
    this.row = move.index === undefined ? rows[move.at - first] : rows.find((row) => row.index === move.index);
    this.at = this.row ? first + rows.indexOf(this.row) : move.at;
  }

  show() {
    this.locate();
    this.root.classList.toggle("is-alone", this.data.readOnly && !Object.keys(this.data.groupings).length);
    showPiles(this);
    showSentence(this);
    showRows(this);
    showTrees(this);
  }

  act(action) {
    this.outbox.hold(action);
    this.outbox.sendAfter(0);
  }

  goTo(at) {
    if (at < 0 || at >= this.data.total) return;
    this.takeTypedTags();
    this.outbox.drop((action) => action.kind === "go");
    const index = this.data.rows[at - this.data.first]?.index;
    this.act({ kind: "go", at, ...(index === undefined ? {} : { index }) });
    this.show();
  }

  tag(tag, isOn) {
    this.act({ kind: "tag", ...this.subject, tag, isOn });
    this.show();
  }

  toggle(tag) {
    this.tag(tag, !notesOf(this, this.subject).tags.has(tag));
  }

  takeTypedTags() {
    const box = this.part(".new-tag");
    const typed = box.value.split(",").map((tag) => tag.trim().replace(/\s+/g, " ")).filter(Boolean);
    box.value = "";
    for (const tag of this.subject ? typed : []) this.tag(tag, true);
  }

  // `seen` tells the server which texts this one replaces. Any other was written in another tab, and is kept.
  note(text) {
    const { subject } = this;
    const isEarlier = (action) => action.kind === "note" && isAbout(action, subject);
    const earlier = this.outbox.actions.findLast(isEarlier);
    const seen = earlier ? [...earlier.seen, ...(earlier.wasSent ? [earlier.text] : [])] : [notesOf(this, subject).text];
    this.outbox.drop(isEarlier);
    this.outbox.hold({ kind: "note", ...subject, text, seen: [seen[0], ...seen.slice(1).slice(-VERSIONS_REMEMBERED)] });
    this.outbox.sendAfter(TYPING_PAUSE_MILLISECONDS);
    this.part(".saving").textContent = "Saving…";
  }

  keyInside(event) {
    const box = event.target.closest("textarea, .new-tag, select");
    if (!box) return;
    event.stopPropagation(); // Streamlit would take letters for its own shortcuts.
    const step = event.altKey && { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && !box.matches("select")) {
      event.preventDefault();
      this.goTo(this.at + step);
    } else if (event.key === "Escape" || (event.key === "Enter" && box.matches(".new-tag") && !event.isComposing)) {
      this.leaveBox();
    }
  }

  // Whether the key is one of ours. Past the end of the rows that were sent ahead, all keys wait for the server.
  press(key) {
    const isLate = !this.row || (this.scope === "error" && !this.current);
    if (isLate) return this.data.total > 0 && WAITING_KEYS.test(key) && this.earlyKeys.push(key) > 0;
    const step = { ArrowRight: 1, j: 1, J: 1, ArrowLeft: -1, k: -1, K: -1 }[key];
    const lineStep = this.current?.lines.length > 1 && { ArrowDown: 1, ArrowUp: -1 }[key];
    const canWrite = !this.data.readOnly && this.subject;
    const box = canWrite && { t: ".new-tag", n: "textarea" }[key.toLowerCase()];
    const tag = canWrite && /^[1-9]$/.test(key) && tagsByKey(this)[key - 1];
    if (step) this.goTo(this.at + step);
    else if (lineStep) this.chooseLine(this.line + lineStep);
    else if (box) this.part(box).focus();
    else if (tag) this.toggle(tag);
    return Boolean(step || lineStep || box || tag);
  }

  // An earlier key may have opened a box, and then this one was typed into it.
  replay(key) {
    const box = this.row && this.part("textarea:focus, .new-tag:focus");
    if (!box) {
      this.press(key);
    } else if (key === "Escape" || (key === "Enter" && box.matches(".new-tag"))) {
      this.leaveBox();
    } else if (!key.startsWith("Arrow")) {
      box.value = key === "Backspace" ? box.value.slice(0, -1) : box.value + (key === "Enter" ? "\n" : key);
      box.dispatchEvent(new Event("input"));
    }
  }

  leaveBox() {
    this.takeTypedTags();
    this.part(".trees").focus({ preventScroll: true });
  }
}

// The browser empties a search box on Esc, and Streamlit would hear of that only once the box is left.
document.addEventListener("keydown", ({ key, target }) => {
  if (key === "Escape" && target.matches?.('.st-key-errors-filters input[type="search"]')) setTimeout(() => target.blur());
}, true);

document.addEventListener("keydown", (event) => {
  const hasOwnKeys = event.target.closest?.('input, textarea, select, [role="dialog"], [role="menu"]') ||
    (event.key.startsWith("Arrow") && event.target.closest?.('[role="tab"], [role="slider"]'));
  const isPlain = !hasOwnKeys && !event.ctrlKey && !event.metaKey && !event.altKey;
  if (onScreen?.root.isConnected && isPlain && onScreen.press(event.key)) event.preventDefault();
});

export default function ({ parentElement, data, setTriggerValue }) {
  const root = parentElement.querySelector(".review");
  onScreen = root.review ??= new Review(root);
  onScreen.update(JSON.parse(data), (actions) => setTriggerValue("actions", actions));
}
