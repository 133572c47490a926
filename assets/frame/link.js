// The "Copy link" button. It also keeps the address bar up to date, so that a reload loses nothing.

const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

// Components that work without the server, such as the player, leave their place in window.dtkLink, and then
// send the event "dtk-link".
function query(parameters) {
  const search = new URLSearchParams(parameters);
  for (const [name, value] of Object.entries(window.dtkLink ?? {})) {
    if (value) search.set(name, value);
    else search.delete(name);
  }
  const text = search.toString().replaceAll("%28", "(").replaceAll("%29", ")");
  // Chat and mail programs leave a final bracket out of a link.
  return text ? `?${text.replace(/\)$/, "%29")}` : "";
}

function address(data) {
  const origin = LOOPBACK.includes(location.hostname) && data.sharedOrigin ? data.sharedOrigin : location.origin;
  // Streamlit Community Cloud serves the app in a frame under /~/+/.
  return origin + location.pathname.replace("/~/+/", "/") + query(data.parameters);
}

let latest, addressPause, awaited;
const LONGEST_WAIT_FOR_TEXT = 8000;

// Streamlit adds an entry to the history for another page. A new state on the same page adds its own.
function updateAddress() {
  if (!location.pathname.endsWith(`/${latest.path}`) || window.dtkIsTravelling) return;
  const { tab, place } = latest;
  const isNewPlace = window.dtkPlace?.tab === tab && window.dtkPlace.place < place;
  window.dtkPlace = { tab, place };
  // The hash may hold a live site's link, which tab.js has yet to follow.
  history[isNewPlace ? "pushState" : "replaceState"]({}, "", location.pathname + query(latest.address) + location.hash);
}

/** Text that is still on its way from a box belongs in the link. */
function linkWithTypedText() {
  if (!window.dtkHasUnsentText?.()) return Promise.resolve();
  return new Promise((resolve) => {
    awaited = resolve;
    setTimeout(resolve, LONGEST_WAIT_FOR_TEXT);
  });
}

// A playing chart moves many times a second, and browsers refuse that many changes of address.
window.addEventListener("dtk-link", () => {
  addressPause ??= setTimeout(() => {
    addressPause = undefined;
    if (latest) updateAddress();
  }, 350);
});

async function copy(field) {
  field.focus();
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // Plain http, as in a classroom, has no clipboard interface.
    return document.execCommand("copy");
  }
}

export default function ({ data: shown, parentElement }) {
  const [button, panel, message, field] = ["button", ".panel", "p", "input"].map((s) => parentElement.querySelector(s));

  button.onclick = async () => {
    await linkWithTypedText();
    const data = latest;
    const link = address(data);
    panel.hidden = false;
    field.hidden = link.length > data.limit;
    field.value = field.hidden ? "" : link;
    if (field.hidden) {
      message.textContent = `This input is too long for a link: ${link.length.toLocaleString("en")} characters, ` +
        `and the limit is ${data.limit.toLocaleString("en")}. Share it as a file instead.`;
      return;
    }
    const holds = `The link holds this page's ${data.omissions.length ? "" : "input and "}settings.`;
    const outcome = (await copy(field)) ? `Copied. ${holds}` : "Copy this link.";
    message.textContent = [outcome, ...data.omissions].join(" ");
  };
  button.onblur = field.onblur = (event) => {
    if (!parentElement.contains(event.relatedTarget)) panel.hidden = true;
  };
  button.onkeydown = field.onkeydown = (event) => {
    if (event.key !== "Escape") return;
    button.focus();
    panel.hidden = true;
  };

  latest = shown;
  window.dtkRunEnded?.(shown);
  if (!window.dtkHasUnsentText?.()) awaited?.();
  updateAddress();
}
