// What the server has not yet taken. Tags and notes also wait in localStorage, and so outlast a reload while offline.

const PREFIX = "dtk-unsent ";
const RETRY_MILLISECONDS = 3000;

function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined; // Storage is switched off or full; the action still waits in memory.
  }
}

export class Outbox {
  constructor() {
    const waiting = stored((storage) => Object.keys(storage).filter((key) => key.startsWith(PREFIX)).sort()
      .map((key) => JSON.parse(storage.getItem(key))));
    this.actions = waiting ?? [];
    this.count = 0;
  }

  hold(action) {
    const order = `${Date.now()}-${String(this.count++).padStart(6, "0")}`;
    const held = { ...action, id: `${order}-${Math.random().toString(36).slice(2, 8)}` };
    this.actions.push(held);
    if (held.run) stored((storage) => storage.setItem(PREFIX + held.id, JSON.stringify(held)));
  }

  drop(isDone) {
    for (const action of this.actions.filter(isDone)) stored((storage) => storage.removeItem(PREFIX + action.id));
    this.actions = this.actions.filter((action) => !isDone(action));
  }

  sendAfter(milliseconds) {
    clearTimeout(this.timer);
    this.timer = this.actions.length ? setTimeout(() => this.send(), milliseconds) : undefined;
  }

  send() {
    if (!this.isOnScreen()) return;
    if (this.actions.length) this.deliver(this.actions);
    this.sendAfter(RETRY_MILLISECONDS);
  }
}
