// How far to scroll, so that what a step speaks of is in the part of the window that its text leaves free.
/* exported IN_PLAYER, distanceToSubject */

const IN_PLAYER = { chart: ".viewport", cell: ".inspector", passes: ".passes" };
const GAP = 6;
const NARROW = 640;

/** Where this number is written under the node. */
function placesOf(number, node) {
  if (node.nodeType !== Node.TEXT_NODE) {
    return node.tagName === "STYLE" ? [] : [...(node.shadowRoot ?? node).childNodes].flatMap((child) => placesOf(number, child));
  }
  if (!node.data.includes(number)) return [];
  const range = new Range();
  range.selectNode(node);
  return [range.getBoundingClientRect()].filter((box) => box.height);
}

/** For a page that is not scrolled. `bar` holds the step's text, and stays at the top. */
function distanceToSubject(subject, bar, page) {
  const [top, box] = [bar.getBoundingClientRect().bottom + GAP, subject.getBoundingClientRect()];
  const player = subject.closest(".player");
  if (player && innerWidth <= NARROW) {
    // A phone has the chart above the inspector, and room for the cell but not for both wholes.
    const cell = subject.matches(IN_PLAYER.cell) && player.querySelector(".triangle .active");
    return (cell || player).getBoundingClientRect().top - top;
  }
  const distance = box.bottom > innerHeight ? Math.min(box.top - top, box.bottom - innerHeight + GAP) : 0;
  const places = (bar.textContent.match(/\d+\.\d+/g) ?? []).flatMap((number) => placesOf(number, page)).filter((place) => place.top >= top - GAP);
  if (!places.length || places.some((place) => place.top - distance >= top && place.bottom - distance <= innerHeight)) return distance;
  return places[0].top - distance < top ? places[0].top - top : places[0].bottom - innerHeight + 8 * GAP;
}
