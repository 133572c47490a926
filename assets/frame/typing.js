// Streamlit sends a text area's contents only on Ctrl+Enter or on leaving it. In a bracket editor, a pause does too.

const PAUSE_MILLISECONDS = 700;
let pause;

document.addEventListener("input", ({ target, isComposing }) => {
  if (!target.matches?.('[class*="st-key-brackets-"] textarea')) return;
  target.spellcheck = false;
  clearTimeout(pause);
  if (isComposing) return;
  const keys = { key: "Enter", code: "Enter", keyCode: 13, ctrlKey: true, bubbles: true };
  pause = setTimeout(() => target.dispatchEvent(new KeyboardEvent("keydown", keys)), PAUSE_MILLISECONDS);
});
