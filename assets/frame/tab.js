// This tab's side of losing nothing: it says who it is after a lost connection, tells the server of Back and
// Forward, and lets typed text arrive first.

const LONGEST_WAIT_MILLISECONDS = 4000;
const PAGE_LINKS = '[data-testid="stTopNavLink"], [data-testid="stTopNavDropdownLink"], ' +
  '[data-testid="stSidebarNavLink"], [data-testid="stPageLink-NavLink"]';

// A live site's link holds its page and parameters after the #.
const [, sitePage, siteQuery = ""] = location.hash.match(/^#\/(start|parse|encode|decode|compare)(\?.*)?$/) ?? [];
if (sitePage) location.replace(new URL(`./${sitePage === "start" ? "" : sitePage}${siteQuery}`, location.href));

let tab, send, heldLink, giveUp, travel;
let runWithText = 0;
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

// A mark in the address tells a run after Back or Forward from any other.
function markTravel() {
  const address = new URL(location.href);
  address.searchParams.set("~back", (travel = String(Math.random()).slice(2)));
  history.replaceState(history.state, "", address);
  [window.dtkLink, window.dtkIsTravelling] = [{}, true];
}

function watchHistory() {
  // On its way to another page Streamlit would add this one again, without its parameters, and Back would stop there.
  const push = history.pushState.bind(history);
  history.pushState = (state, title, address) => address === location.pathname || push(state, title, address);
  window.navigation?.addEventListener("currententrychange", (event) => event.navigationType === "traverse" && markTravel());
  // Older browsers tell us only after Streamlit has sent the address, so it is made to send it again.
  window.addEventListener("popstate", ({ isTrusted }) => {
    if (!isTrusted || new URLSearchParams(location.search).get("~back") === travel) return;
    markTravel();
    window.dispatchEvent(new PopStateEvent("popstate"));
  });
}

// For link.js, which the frame draws last.
let runEnded = 0;
window.dtkHasUnsentText = () => text !== "saved" || runEnded < runWithText;
window.dtkRunEnded = (data) => {
  runEnded = data.run;
  if (data.travel === travel) window.dtkIsTravelling = false;
};

// The frame draws this first, so a call means that the server has taken all that was sent.
export default function ({ data, setTriggerValue }) {
  if (!send) {
    watchTyping();
    watchConnection();
    watchHistory();
  }
  if (data.tab !== tab) runWithText = 0;
  [tab, send] = [data.tab, setTriggerValue];
  if (text !== "sent") return;
  runWithText = data.run;
  followHeldLink();
}
