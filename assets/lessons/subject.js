// Brings what a lesson's step is about into the part of the window that the step's text leaves free.
/* global IN_PLAYER, distanceToSubject */

const PATIENCE_MILLISECONDS = 10_000;
let shown;

function find(subject) {
  if (!(subject in IN_PLAYER)) return document.querySelector(subject);
  const host = [...document.querySelectorAll(".st-key-player *")].find((element) => element.shadowRoot);
  return host?.shadowRoot.querySelector(IN_PLAYER[subject]);
}

function bringIntoView(element) {
  const main = document.querySelector('[data-testid="stMain"]');
  main.scrollTop = 0;
  const bar = document.querySelector(".st-key-lesson-bar");
  if (element !== bar) main.scrollTop = distanceToSubject(element, bar, main);
}

export default function ({ data }) {
  if (shown === data.jump) return;
  shown = data.jump;
  const deadline = performance.now() + PATIENCE_MILLISECONDS;
  const attempt = () => {
    if (shown !== data.jump || performance.now() > deadline || !document.querySelector(".st-key-lesson-bar")) return;
    const isDrawn = document.querySelector('[data-testid="stApp"]').dataset.testScriptState === "notRunning";
    const element = isDrawn && find(data.subject);
    if (element?.offsetHeight) setTimeout(() => element.isConnected && bringIntoView(element), 150);
    else setTimeout(attempt, 100);
  };
  attempt();
}
