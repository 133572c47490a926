// The review screen. Moves show at once, from neighbours that the server has sent ahead.
/* global Outbox, NUMBERED_TAGS, fitTrees, notesOf, showPiles, showRows, showSentence */

const TYPING_PAUSE_MILLISECONDS = 500;
const VERSIONS_REMEMBERED = 20;
let onScreen;

class Review {
  constructor(root) {
    this.root = root;
    this.part = (selector) => root.querySelector(selector);
    this.outbox = Object.assign(new Outbox(), { isOnScreen: () => root.isConnected });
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
    new ResizeObserver(() => fitTrees(this)).observe(part(".trees"));
  }

  get index() {
    return this.data.rows[this.at - this.data.first]?.[0];
  }

  get current() {
    return this.data.cases[this.index];
  }

  update(data, deliver) {
    const isFirst = !this.data;
    this.data = data;
    this.outbox.deliver = deliver;
    this.outbox.drop((action) => data.taken.includes(action.id));
    this.at = this.outbox.actions.findLast((action) => action.kind === "go")?.at ?? data.at;
    if (isFirst) this.outbox.send();
    this.show();
  }

  show() {
    this.root.classList.toggle("is-alone", this.data.readOnly && !Object.keys(this.data.groupings).length);
    showPiles(this);
    showRows(this);
    showSentence(this);
    fitTrees(this);
  }

  act(action) {
    this.outbox.hold(action);
    this.outbox.sendAfter(0);
  }

  goTo(at) {
    if (at < 0 || at >= this.data.total) return;
    this.takeTypedTags();
    this.outbox.drop((action) => action.kind === "go");
    this.at = at;
    this.act({ kind: "go", at });
    this.show();
  }

  tag(tag, isOn) {
    this.act({ kind: "tag", run: this.data.run, index: this.index, tag, isOn });
    this.show();
  }

  takeTypedTags() {
    const box = this.part(".new-tag");
    const typed = box.value.split(",").map((tag) => tag.trim().replace(/\s+/g, " ")).filter(Boolean);
    box.value = "";
    for (const tag of this.current ? typed : []) this.tag(tag, true);
  }

  // `seen` tells the server which texts this one replaces. Any other was written in another tab, and is kept.
  note(text) {
    const place = { run: this.data.run, index: this.index };
    const isEarlier = (action) => action.kind === "note" && action.run === place.run && action.index === place.index;
    const earlier = this.outbox.actions.findLast(isEarlier);
    const seen = earlier ? [...earlier.seen, ...(earlier.wasSent ? [earlier.text] : [])] : [notesOf(this).text];
    this.outbox.drop(isEarlier);
    this.outbox.hold({ kind: "note", ...place, text, seen: [seen[0], ...seen.slice(1).slice(-VERSIONS_REMEMBERED)] });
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
      this.takeTypedTags();
      this.part(".trees").focus({ preventScroll: true });
    }
  }

  keyAnywhere(event) {
    const step = { ArrowRight: 1, j: 1, ArrowLeft: -1, k: -1 }[event.key];
    const box = this.data.readOnly ? undefined : { t: ".new-tag", n: "textarea" }[event.key];
    const chip = event.key <= NUMBERED_TAGS && this.part(".chips").children[event.key - 1];
    if (step) this.goTo(this.at + step);
    else if (box) this.part(box).focus();
    else if (chip) chip.click();
    else return;
    event.preventDefault();
  }
}

document.addEventListener("keydown", (event) => {
  const hasOwnKeys = event.target.closest?.('input, textarea, select, [role="dialog"], [role="menu"]') ||
    (event.key.startsWith("Arrow") && event.target.closest?.('[role="tab"], [role="slider"]'));
  if (onScreen?.root.isConnected && !hasOwnKeys && !event.ctrlKey && !event.metaKey && !event.altKey) onScreen.keyAnywhere(event);
});

export default function ({ parentElement, data, setTriggerValue }) {
  const root = parentElement.querySelector(".review");
  onScreen = root.review ??= new Review(root);
  onScreen.update(JSON.parse(data), (actions) => {
    for (const action of actions) action.wasSent = true;
    setTriggerValue("actions", actions);
  });
}
