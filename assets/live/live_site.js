// A live site's five pages, at addresses such as #/decode?d=64. Each entry of the history holds its tab's whole state.
/* exported followLive, openPage, watchLive */
/* global COURSE, html, setChildren, engine, packFiles, keptOnDevice, SCOPE, LiveExhibit, main, stepNumbers, exhibit: writable, follow */

const ADDRESS_PAUSE_MILLISECONDS = 350;
const pageLinks = Object.keys(COURSE.pages).map((page) => html("a", { href: `#/${page}`, "data-page": page }, page[0].toUpperCase() + page.slice(1)));
const lessonsLink = html("a", { href: "#lessons" }, "Lessons");
let addressPause;

function searchOf(values) {
  const text = String(new URLSearchParams(values)).replaceAll("%28", "(").replaceAll("%29", ")");
  // Chat and mail programs leave a final bracket out of a link.
  return text && `?${text.replace(/\)$/, "%29")}`;
}

function openPage(page, texts) {
  history.pushState({ texts }, "", `#/${page}`);
  follow();
}

function wholeState() {
  return { ...exhibit.texts, ...window.dtkLink };
}

function keepAddress() {
  clearTimeout(addressPause);
  addressPause = undefined;
  // After a failure the address keeps what was asked for, so that a reload tries that again.
  if (!exhibit?.texts || exhibit.isClosed || exhibit.hasFallenBack) return;
  const values = exhibit.linkValues;
  const own = (name) => exhibit.step.texts[name] ?? COURSE.defaults[exhibit.step.page]?.[name];
  const isPage = exhibit.path.startsWith("#/");
  const shown = isPage ? values : Object.fromEntries(Object.entries(values).filter(([name, text]) => name !== "step" && text !== own(name)));
  // Only the engine knows what a link needs, and what it must not hold.
  const isKnown = exhibit.isPainted || !exhibit.hasLeftPacked;
  const search = exhibit.path === "#" ? "" : isKnown ? searchOf(shown) : location.hash.replace(/^[^?]*/, "");
  history.replaceState({ texts: wholeState() }, "", exhibit.path + (search.length < COURSE.mostLinkCharacters ? search : ""));
}

// Browsers refuse many changes of address in a second, which a playing chart or a slider would bring.
function keepAddressSoon() {
  addressPause ??= setTimeout(keepAddress, ADDRESS_PAUSE_MILLISECONDS);
}

/** `path` is its address, without parameters. */
function watchLive(own, path) {
  clearTimeout(addressPause);
  addressPause = undefined;
  Object.assign(own, { path, onChanged: () => own === exhibit && keepAddressSoon() });
  own.onShown = own.onChanged;
  window.dtkLink = {};
}

async function followLive(page, values) {
  const given = Object.fromEntries(Object.entries(values).filter(([name]) => !name.startsWith("~")));
  const isLink = !history.state?.texts && Object.keys(given).length > 0;
  const own = (exhibit = new LiveExhibit(COURSE.pages[page]));
  watchLive(own, `#/${page}`);
  document.title = `${pageLinks.find((link) => link.dataset.page === page).textContent} · ${COURSE.title}`;
  setChildren(stepNumbers);
  setChildren(main, own.element);
  await own.open({}, history.state?.texts ?? (isLink ? given : keptOnDevice("inputs")), isLink);
}

/** What is typed but not yet sent belongs to the state. */
async function settled() {
  document.activeElement?.blur();
  while (!engine.failure && (exhibit?.actions?.length || exhibit?.acting)) await new Promise((resolve) => setTimeout(resolve, 30));
}

async function goToPage(event) {
  const link = event.target.closest?.('a[href^="#"]');
  if (!link || event.ctrlKey || event.metaKey) return;
  const page = link.dataset.page;
  if (!page && exhibit?.step.page !== "question") return keepAddress();
  event.preventDefault();
  if (!page) {
    // An answer that is typed just before Next must not be lost.
    await settled();
    keepAddress();
    return location.assign(link.href);
  }
  await settled();
  keepAddress();
  const texts = exhibit?.texts && (exhibit.path !== "#" || exhibit.hasLeftPacked) ? wholeState() : keptOnDevice("inputs");
  if (page !== exhibit?.step.page) delete texts.step;
  openPage(page, texts);
}

async function copyLink() {
  document.activeElement?.blur();
  await exhibit?.working;
  keepAddress();
  const link = exhibit?.texts && !main.querySelector(".step") ? new URL(`#/${exhibit.step.page}${searchOf(exhibit.linkValues)}`, location.href).href : location.href;
  const isTooLong = link.length > COURSE.mostLinkCharacters;
  const field = html("input", { readonly: "", value: link, "aria-label": "Link to this page", hidden: isTooLong ? "" : null });
  const message = html("p", { role: "status" });
  const panel = html("dialog", { class: "link", onclose: () => panel.remove() }, message, field, html("form", { method: "dialog", class: "buttons" }, html("button", {}, "Close")));
  document.body.append(panel);
  panel.showModal();
  field.select();
  const isCopied = !isTooLong && await (navigator.clipboard?.writeText(link).then(() => true, () => false) ?? document.execCommand("copy"));
  const limit = `This input is too long for a link: the limit is ${COURSE.mostLinkCharacters.toLocaleString("en")} characters. Share it as a file instead.`;
  message.textContent = isTooLong ? limit : [isCopied ? "Copied." : "Copy this link.", ...(exhibit?.omissions ?? [])].join(" ");
}

async function fetchEverything({ target }) {
  target.disabled = true;
  try {
    for (const pack of Object.keys(COURSE.engine)) await packFiles(pack, (done, total) => (target.textContent = `Fetching ${pack}: ${Math.round((100 * done) / total)}%`));
    await navigator.serviceWorker.ready;
    await (await caches.open(`dtk-site ${SCOPE}`)).add("plotly.js");
    target.textContent = "Every page now works offline";
  } catch {
    Object.assign(target, { disabled: false, textContent: "That failed. Try again" });
  }
}

function frameLiveSite() {
  // A link of the app's, with this site's address in place of the app's.
  if (location.search && !location.hash) history.replaceState(null, "", `${location.pathname}#/start${location.search}`);
  const copy = html("button", { onclick: copyLink }, "Copy link");
  stepNumbers.before(html("nav", { class: "pages", "aria-label": "Pages" }, pageLinks, lessonsLink, copy));
  document.body.append(engine.line);
  const canWorkOffline = navigator.serviceWorker && location.protocol !== "file:";
  setChildren(document.querySelector("footer"),
    "Made with DTK Explorer. Everything is worked out in your browser, and nothing leaves it. ",
    html("a", { href: "engine/licences.txt" }, "Licences"), " ",
    canWorkOffline && html("button", { onclick: fetchEverything }, "Keep every page for offline use"));
  addEventListener("click", goToPage);
  addEventListener("dtk-shown", () => {
    for (const link of [...pageLinks, lessonsLink]) link.ariaCurrent = link.hash === location.hash.split("?")[0] ? "page" : null;
  });
  addEventListener("dtk-link", keepAddressSoon);
  addEventListener("beforeunload", keepAddress);
  addEventListener("online", () => engine.forgetFailures());
  // The first example has the network to itself.
  if (canWorkOffline) addEventListener("dtk-shown", () => navigator.serviceWorker.register("offline.js").catch(() => undefined), { once: true });
}

frameLiveSite();
