// Edit a tree by pointing or by keys. An edit is only named here: the library carries it out, and draws the result.
/* global html, setChildren, shortened, Drawing */

const DRAG_PIXELS = 6;
const DROP_REACH = 28;
const LONGEST_WAIT_MILLISECONDS = 5000;
const BUTTONS = {
  rename: ["Rename", "Change the label or the word (Enter)"],
  widen: ["Add next", "Select the neighbour on the right too (Shift with a click or an arrow)"],
  group: ["Group", "Put a new label over the selection (G)"],
  dissolve: ["Dissolve", "Remove this node and keep its children (Delete)"],
  move: ["Move", "Give it another parent (M, or drag it)"],
  undo: ["Undo", "Ctrl+Z"],
  redo: ["Redo", "Ctrl+Y"],
  bare: ["Bare words", "Start again from the words alone"],
};
const KEYS = { Enter: "rename", F2: "rename", g: "group", m: "move", Delete: "dissolve", Backspace: "dissolve" };
const editors = new WeakMap();

export default function mount({ parentElement, data, setTriggerValue }) {
  if (!editors.has(parentElement)) editors.set(parentElement, new Editor(parentElement));
  editors.get(parentElement).load(data, (edit) => setTriggerValue("edit", edit));
}

class Editor {
  constructor(parent) {
    Object.assign(this, { anchor: null, focus: null, aim: null, moving: false, waiting: [] });
    this.buttons = Object.entries(BUTTONS).map(([name, [text, title]]) =>
      html("button", { name, title, onclick: () => this.press(name) }, text),
    );
    const keys = "Tree. Arrows select, Shift adds a neighbour, Enter renames, G groups, M moves and Delete dissolves.";
    this.board = html("div", { class: "board", role: "application", tabindex: 0, "aria-label": keys });
    this.field = html("input", { hidden: "", spellcheck: "false", autocapitalize: "off", "aria-label": "Label or word" });
    this.status = html("p", { role: "status" });
    this.root = html("div", { class: "editor", role: "group", "aria-label": "Tree editor" });
    parent.append(setChildren(this.root, html("div", { class: "tools" }, this.buttons), this.board, this.field, this.status));
    this.board.onpointerdown = (event) => this.grab(event);
    this.board.onpointermove = (event) => this.drag(event);
    this.board.onpointerup = (event) => this.release(event);
    this.board.onpointercancel = () => this.select(this.focus);
    this.board.onkeydown = (event) => this.key(event);
    this.field.onkeydown = (event) => this.fieldKey(event);
    this.field.onblur = () => this.closeField(true);
    new ResizeObserver(() => this.board.offsetWidth !== this.drawnWidth && this.draw()).observe(this.board);
  }

  load(data, send) {
    const old = this.data;
    Object.assign(this, { data, send });
    if (data.svg === old?.svg && data.answers === old.answers) return this.show();
    const kept = data.answers === old?.answers ? null : data.selected;
    clearTimeout(this.pending);
    Object.assign(this, { pending: null, anchor: kept, focus: kept, moving: false, aim: null, fault: data.fault });
    this.draw();
    while (this.waiting.length && !this.pending) this.waiting.shift()();
  }

  draw() {
    if (!this.data) return;
    this.drawnWidth = this.board.offsetWidth;
    this.drawing = new Drawing(this.data, { width: this.board.offsetWidth - 4, height: this.board.offsetHeight - 4 });
    setChildren(this.board, this.drawing.element);
    this.show();
  }

  get selection() {
    return this.focus == null ? [] : this.drawing.run(this.anchor, this.focus);
  }

  get targets() {
    return this.selection.length === 1 ? this.data.targets[this.selection[0]] : [];
  }

  get allowed() {
    const { selection, drawing, data } = this;
    const [only, last] = [selection.length === 1, selection.at(-1)];
    const hasNext = last != null && drawing.children[drawing.parents[last]]?.at(-1) > last;
    const dissolve = only && !drawing.isWord(last) && (last > 0 || drawing.children[0].length === 1);
    const move = this.targets.length > 0;
    return { rename: only, widen: hasNext, group: last != null, dissolve, move, undo: data.undo, redo: data.redo, bare: true };
  }

  show() {
    const { selection, drawing, moving, aim, allowed } = this;
    const carried = moving ? drawing.under(selection[0]) : [];
    drawing.light({ selected: selection, carried, target: moving ? this.targets : [], aimed: [aim] });
    if (!this.held?.dragged || aim != null) drawing.tie(selection[0], moving ? aim : null);
    this.board.classList.toggle("moving", moving);
    for (const button of this.buttons) button.disabled = !allowed[button.name];
    this.status.textContent = this.fault || this.advice();
    this.status.classList.toggle("fault", Boolean(this.fault));
  }

  advice() {
    const { selection, drawing, aim } = this;
    const named = (index) => `${drawing.isWord(index) ? "" : `${drawing.text(index)} `}“${shortened(drawing.words(index), 32)}”`;
    if (!selection.length) return "Drag a phrase to another parent. Click a label or a word to change it.";
    if (this.moving && !this.targets.length) return `${named(selection[0])} has no other place with the words in order.`;
    if (this.moving) return `Move ${named(selection[0])} under ${aim == null ? "one of the lit nodes" : named(aim)}.`;
    if (selection.length > 1) return `${selection.length} neighbours are selected, up to ${named(selection.at(-1))}. Group them?`;
    return `${named(selection[0])}. Shift-click a neighbour to group the two.`;
  }

  select(index, extending = false) {
    Object.assign(this, { focus: index, moving: false, aim: null, held: null, fault: "" });
    if (!extending || this.anchor == null) this.anchor = index;
    this.show();
  }

  /** Keys and presses that come while an edit is on its way are taken up, in order, when it is drawn. */
  inTurn(action) {
    if (this.pending) this.waiting.push(action);
    else action();
  }

  edit(kind, details = {}) {
    const [first, last] = [this.selection[0], this.selection.at(-1)];
    this.send({ kind, first, last, ...details, basis: this.data.basis });
    this.pending = setTimeout(() => {
      Object.assign(this, { pending: null, waiting: [] });
      this.draw();
    }, LONGEST_WAIT_MILLISECONDS);
  }

  press(name) {
    this.board.focus({ preventScroll: true });
    this.inTurn(() => this.act(name));
  }

  act(name) {
    if (!this.allowed[name]) return;
    if (name === "rename" || name === "group") this.openField(name);
    else if (name === "widen") {
      const { selection } = this;
      this.anchor = selection[0];
      this.select(this.drawing.beside(selection.at(-1), 1), true);
    } else if (name === "move") {
      Object.assign(this, { moving: !this.moving, aim: this.targets[0] });
      this.show();
    } else {
      if (name === "dissolve") this.drawing.light({ leaving: this.selection });
      this.edit(name);
    }
  }

  drop(target) {
    this.aim = target;
    this.show();
    this.edit("move", { target });
  }

  openField(kind) {
    const { selection, drawing, field } = this;
    const [first, last, frame] = [drawing.box(selection[0]), drawing.box(selection.at(-1)), this.root.getBoundingClientRect()];
    const isGroup = kind === "group";
    const width = Math.max(isGroup ? 0 : first.width + 24, 76);
    const left = Math.max(0, Math.min((first.left + last.right - width) / 2 - frame.left, frame.width - width));
    Object.assign(field.style, { left: `${left}px`, top: `${first.top - frame.top - (isGroup ? 30 : 0)}px`, width: `${width}px` });
    Object.assign(field, { hidden: false, value: isGroup ? "" : drawing.text(selection[0]), placeholder: isGroup ? "label" : "" });
    this.typing = { kind, before: field.value };
    field.focus({ preventScroll: true });
    field.select();
  }

  closeField(keep) {
    const { typing, field } = this;
    if (!typing) return;
    this.typing = null;
    if (field.matches(":focus")) this.board.focus({ preventScroll: true });
    field.hidden = true;
    if (!keep || field.value === typing.before) return;
    if (typing.kind === "rename") this.drawing.parts[this.selection[0]].querySelector("text").textContent = field.value;
    this.edit(typing.kind, { text: field.value });
  }

  fieldKey(event) {
    event.stopPropagation();
    if (event.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
    event.preventDefault();
    this.closeField(event.key === "Enter");
  }

  key(event) {
    const { key, shiftKey } = event;
    const letter = key.length === 1 ? key.toLowerCase() : key;
    const withControl = event.ctrlKey || event.metaKey;
    if (key === "Tab" || event.altKey || (withControl && letter !== "z" && letter !== "y")) return;
    event.preventDefault();
    event.stopPropagation();
    this.inTurn(() => {
      if (withControl) this.act(letter === "y" || shiftKey ? "redo" : "undo");
      else if (this.typing) this.typeAhead(key);
      else if (key === "Escape") this.select(this.moving ? this.focus : null);
      else if (key.startsWith("Arrow")) this.arrow(key, shiftKey);
      else if (key === "Enter" && this.moving) this.drop(this.aim);
      else if (letter in KEYS) this.act(KEYS[letter]);
    });
  }

  /** A key that was pressed for a field before the field could open. */
  typeAhead(key) {
    const { field } = this;
    if (key === "Enter" || key === "Escape") this.closeField(key === "Enter");
    else if (key.length === 1) field.setRangeText(key, field.selectionStart, field.selectionEnd, "end");
  }

  arrow(key, extending) {
    const { drawing, focus, targets } = this;
    const direction = key === "ArrowRight" || key === "ArrowDown" ? 1 : -1;
    if (this.moving) {
      this.aim = targets.at((targets.indexOf(this.aim) + direction) % targets.length);
      this.show();
    } else if (focus == null) this.select(0);
    else if (key === "ArrowUp") this.select(drawing.parents[focus] ?? focus);
    else if (key === "ArrowDown") this.select(drawing.children[focus][0] ?? focus);
    else this.select(drawing.beside(focus, direction), extending);
    drawing.parts[this.aim ?? this.focus].scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  grab(event) {
    const part = event.target.closest("[data-index]");
    if (!part) return this.typing || this.select(null);
    event.preventDefault();
    this.closeField(true);
    this.board.focus({ preventScroll: true });
    if (this.pending) return;
    const index = Number(part.dataset.index);
    if (this.moving && this.targets.includes(index)) return this.drop(index);
    const again = this.selection.length === 1 && this.selection[0] === index;
    this.select(index, event.shiftKey);
    // On a touch screen the first tap only selects, so that the keyboard stays out of the way.
    const renames = event.pointerType !== "touch" || again;
    if (!event.shiftKey) this.held = { x: event.clientX, y: event.clientY, renames };
    this.board.setPointerCapture(event.pointerId);
  }

  drag({ clientX: x, clientY: y }) {
    const { held } = this;
    if (!held || (!held.dragged && Math.hypot(x - held.x, y - held.y) < DRAG_PIXELS)) return;
    held.dragged = this.moving = true;
    this.aim = this.drawing.nearest(this.targets, x, y, DROP_REACH);
    this.drawing.tie(this.focus, { x, y });
    this.show();
  }

  release() {
    const { held, aim } = this;
    this.held = null;
    if (held?.dragged && aim != null) this.drop(aim);
    else if (held?.dragged) this.select(this.focus);
    else if (held?.renames) this.openField("rename");
  }
}
