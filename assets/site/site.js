// The site's pages: the contents, and one step at a time. An address is #lesson/step?changed=values.
/* global COURSE, IN_PLAYER, distanceToSubject, html, setChildren, fromMarkup, Exhibit, LiveExhibit, followLive, watchLive */

const main = document.querySelector("main");
const stepNumbers = document.querySelector("nav");
let exhibit;

function addressOf(lesson, index) {
  return `#${lesson.name}/${index + 1}`;
}

function exhibitOf(step, path) {
  if (!COURSE.pages?.[step.page] && step.page !== "question") return new Exhibit(step);
  const own = new LiveExhibit(step);
  watchLive(own, path);
  return own;
}

function card(address, title, markup, note) {
  const heading = html("h3", {}, html("a", { href: address }, title));
  return html("li", {}, heading, fromMarkup(markup), note && html("small", {}, note));
}

function showContents(hasFront) {
  const tours = COURSE.lessons.filter((lesson) => !lesson.gallery);
  const tourCard = (lesson, index) => {
    const count = `${lesson.steps.length} step${lesson.steps.length > 1 ? "s" : ""}`;
    return card(addressOf(lesson, 0), `${index + 1}. ${lesson.title}`, lesson.summary, count);
  };
  const gallery = (lesson) => [
    html("h2", {}, lesson.title),
    fromMarkup(lesson.summary),
    html("ul", { class: "cards" }, lesson.steps.map((step, index) => card(addressOf(lesson, index), step.title || `Example ${index + 1}`, step.text))),
  ];
  exhibit = hasFront && COURSE.front ? exhibitOf(COURSE.front, "#") : undefined;
  document.title = COURSE.title;
  setChildren(stepNumbers);
  setChildren(
    main,
    html("div", { class: "title" }, html("h1", {}, exhibit?.step.title || COURSE.title), fromMarkup(COURSE.summary), fromMarkup(exhibit?.step.text ?? "")),
    exhibit?.element,
    tours.length > 0 && [html("h2", {}, "Lessons"), html("ul", { class: "cards" }, tours.map(tourCard))],
    COURSE.lessons.filter((lesson) => lesson.gallery).map(gallery),
  );
  return exhibit?.open({}, history.state?.texts);
}

async function showStep(lesson, index, values) {
  const step = lesson.steps[index];
  const [isLast, isAlone] = [index === lesson.steps.length - 1, COURSE.lessons.length === 1 && !COURSE.front];
  const title = step.heading;
  const text = html("div", { class: "words", tabindex: 0 }, fromMarkup(step.text));
  const opening = text.firstChild?.tagName === "P" ? text.firstChild : text;
  opening.prepend(html("h1", {}, title), " ");
  const bar = html(
    "section", { class: "step" }, text,
    html(
      "div", { class: "buttons" },
      index > 0 && html("a", { href: addressOf(lesson, index - 1) }, "Back"),
      html("a", { class: "primary", href: isLast ? "#" : addressOf(lesson, index + 1) }, isLast ? (isAlone ? "Start again" : "Finish") : "Next"),
    ),
  );
  const numbers = lesson.steps.map((each, place) =>
    html("a", { href: addressOf(lesson, place), title: each.title || null, "aria-current": place === index ? "step" : null }, String(place + 1)));
  const own = (exhibit = exhibitOf(step, addressOf(lesson, index)));
  own.onShown ??= (state) => {
    const search = String(new URLSearchParams(state));
    if (own === exhibit && (search || location.hash)) history.replaceState(null, "", addressOf(lesson, index) + (search && `?${search}`));
  };
  document.title = `${title.replace(/\.$/, "")} · ${COURSE.title}`;
  setChildren(stepNumbers, numbers);
  setChildren(main, bar, own.element);
  await own.open(values, history.state?.texts);
  if (own === exhibit) bringIntoView(step.subject, bar);
}

/** The step's text stays at the top, so its subject goes into the part of the window below that. */
function bringIntoView(subject, bar) {
  const player = main.querySelector(".component.player")?.shadowRoot;
  const element = subject in IN_PLAYER ? player?.querySelector(IN_PLAYER[subject]) : main.querySelector(subject === "tabs" ? ".tabs" : `.st-key-compare-${subject}, .st-key-encode-${subject}`);
  if (!element) return;
  // Until the page scrolls, the header stands above the text.
  const distance = distanceToSubject(element, bar, main);
  scrollBy(0, distance);
  if (distance > 0) scrollBy(0, distanceToSubject(element, bar, main));
}

async function follow() {
  const [, path, search] = location.hash.match(/^#?([^?]*)\??(.*)/s);
  const values = Object.fromEntries(new URLSearchParams(search));
  // The app's link to a lesson names it among the parameters.
  const [name, number] = values.lesson ? [values.lesson, values.lesson_step] : path.split("/");
  const isOwnPage = COURSE.pages && Object.hasOwn(COURSE.pages, path.slice(1)) && path.startsWith("/");
  const only = COURSE.lessons.length === 1 && !COURSE.front && !COURSE.lessons[0].gallery && !isOwnPage && COURSE.lessons[0];
  const lesson = COURSE.lessons.find((each) => each.name === name) ?? only;
  const address = location.hash;
  exhibit?.close();
  delete main.dataset.shown;
  scrollTo(0, 0);
  if (lesson) await showStep(lesson, lesson.steps[number - 1] ? number - 1 : 0, values);
  else if (isOwnPage) await followLive(path.slice(1), values);
  else await showContents(path !== "lessons");
  main.dataset.shown = address;
  dispatchEvent(new Event("dtk-shown"));
}

// Unlike "hashchange", this also comes between two states that have one address.
addEventListener("popstate", follow);
