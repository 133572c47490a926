// This tab's side of losing nothing: it says who it is after a lost connection, and lets typed text arrive first.

const LONGEST_WAIT_MILLISECONDS = 4000;
const PAGE_LINKS = '[data-testid="stTopNavLink"], [data-testid="stTopNavDropdownLink"], ' +
  '[data-testid="stSidebarNavLink"], [data-testid="stPageLink-NavLink"]';

let tab, send, heldLink, giveUp;
let text = "saved"; // Then "typed" in a box, and "sent" once the box is left.

function followHeldLink() {
  const link = heldLink;
  clearTimeout(giveUp);
  text = "saved";
  heldLink = undefined;
  link?.click();
}

function watchTyping() {
  const isBox = (target) => target.matches?.('[data-testid="stTextInput"] input, [data-testid="stNumberInput"] input, textarea');
  document.addEventListener("input", ({ target }) => isBox(target) && (text = "typed"), true);
  const sent = ({ target }) => isBox(target) && text === "typed" && (text = "sent");
  document.addEventListener("focusout", sent, true);
  document.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey || event.target.tagName === "INPUT")) sent(event);
  }, true);
  // Streamlit drops a box's new text when a change of page overtakes it.
  document.addEventListener("click", (event) => {
    const link = event.target.closest?.(PAGE_LINKS);
    if (!link || text === "saved" || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    document.activeElement?.blur();
    heldLink = link;
    giveUp = setTimeout(followHeldLink, LONGEST_WAIT_MILLISECONDS);
  }, true);
}

// Left alone, Streamlit would start a new session with the next click, from the address that the tab first opened.
function watchConnection() {
  const app = document.querySelector('[data-testid="stApp"]');
  new MutationObserver(() => {
    if (app.dataset.testConnectionState !== "CONNECTED") return;
    send("returned", tab);
    window.dispatchEvent(new Event("dtk-reconnected"));
  }).observe(app, { attributeFilter: ["data-test-connection-state"] });
}

// The frame draws this first, so a call means that the server has taken all that was sent.
export default function ({ data, setTriggerValue }) {
  if (!send) {
    watchTyping();
    watchConnection();
  }
  [tab, send] = [data.tab, setTriggerValue];
  if (text === "sent") followHeldLink();
}
