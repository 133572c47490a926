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

class Outbox {
  constructor() {
    const waiting = stored((storage) => Object.keys(storage).filter((key) => key.startsWith(PREFIX)).sort()
      .map((key) => JSON.parse(storage.getItem(key))));
    this.actions = waiting ?? [];
    this.count = 0;
    addEventListener("pagehide", () => this.post(true));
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
    for (const action of this.actions) action.wasSent = true;
    if (!this.isOnScreen()) this.post(false);
    else if (this.actions.length) this.deliver(this.actions);
    this.sendAfter(RETRY_MILLISECONDS);
  }

  // Once the screen is gone, so is its line to the server.
  async post(isClosing) {
    const changes = this.actions.filter((action) => action.tree);
    if (!changes.length) return;
    const headers = { "content-type": "application/json" };
    const request = { method: "POST", headers, body: JSON.stringify(changes), keepalive: isClosing };
    const answer = await fetch("dtk-notes", request).catch(() => undefined);
    // A screen that has come back meanwhile may not show them yet, and so sends them again itself.
    if (answer?.status === 204 && !this.isOnScreen()) this.drop((action) => changes.includes(action));
  }
}

// One for the tab, so that a screen which has gone sends nothing stale over the work of the next.
export function outboxFor(root) {
  const outbox = window.dtkOutbox ??= new Outbox();
  outbox.drop((action) => !action.run);
  return Object.assign(outbox, { isOnScreen: () => root.isConnected });
}
