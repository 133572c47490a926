// The Start page's slider. Every stop was really decoded on the server, so dragging needs no further request.

export default function mount({ parentElement, data }) {
  const part = (selector) => parentElement.querySelector(selector);
  const slider = part("input");
  const { stops } = data;

  const show = () => {
    const stop = stops[slider.value];
    const count = `${stop.d.toLocaleString("en")} numbers`;
    const canMend = stops.some((other) => other.exact && other.d > stop.d);
    part(".round-trip").classList.toggle("broken", !stop.exact);
    for (const side of ["original", "recovered"]) {
      part(`.${side}`).replaceChildren(new DOMParser().parseFromString(stop[side], "image/svg+xml").documentElement);
    }
    part(".count").textContent = count;
    part(".numbers").textContent = `${stop.firstNumbers.join(",  ")}, …`;
    part(".outcome").textContent = `${stop.exact ? "✓" : "✕"} ${stop.outcome}`;
    part(".hint").textContent = stop.exact ? "Drag left to break the tree" : canMend ? "Drag right to mend it" : "Try it on Decode";
    part(".legend").textContent = stop.exact
      ? "The decoder never sees the tree. It gets these numbers, the words, and thousands of English rules, to which this tree's own are added."
      : `${canMend ? "With so few numbers, the tree's parts blur into each other." : "Even at this size, this decoder does not get the tree back."}  ${stop.legend}`;
    slider.ariaValueText = count;
    part("canvas").ariaLabel = `The vector's ${count}, blue where positive and orange where negative`;
    paint(part("canvas"), stop);
    [...part(".stops").children].forEach((mark, index) => mark.classList.toggle("current", stops[index] === stop));
  };

  if (slider.dataset.tree !== data.tree + data.jump) {
    slider.dataset.tree = data.tree + data.jump;
    delete window.dtkLink?.[data.linkName];
    part(".round-trip").classList.toggle("wide", data.words > 8);
    slider.max = stops.length - 1;
    slider.value = data.first;
    part(".stops").replaceChildren(...stops.map(stopMark));
    part(".scale").style.setProperty("--stops", stops.length);
  }
  slider.oninput = () => {
    show();
    (window.dtkLink ??= {})[data.linkName] = String(stops[slider.value].d);
    window.dispatchEvent(new Event("dtk-link"));
  };
  part(".stops").onclick = ({ target }) => {
    slider.value = target.dataset.index ?? slider.value;
    slider.oninput();
  };
  show();
  return () => slider.isConnected || delete window.dtkLink?.[data.linkName];
}

function stopMark(stop, index) {
  const mark = document.createElement("span");
  mark.textContent = stop.d.toLocaleString("en");
  mark.dataset.index = index;
  return mark;
}

/** One square for each number. They are see-through, so the same picture suits light and dark. */
function paint(canvas, { d, shades }) {
  const side = Math.ceil(Math.sqrt(d));
  const pitch = Math.max(4, Math.ceil(700 / side));
  canvas.width = canvas.height = side * pitch;
  const context = canvas.getContext("2d");
  const style = getComputedStyle(canvas);
  const [positive, negative] = [style.color, style.caretColor];
  const gap = pitch > 8 ? Math.max(1, Math.round(pitch * 0.09)) : 0;
  Int8Array.from(atob(shades), (character) => character.charCodeAt(0)).forEach((shade, index) => {
    context.fillStyle = shade > 0 ? positive : negative;
    context.globalAlpha = 0.06 + (0.94 * Math.abs(shade)) / 127;
    context.fillRect(
      (index % side) * pitch + gap / 2,
      Math.floor(index / side) * pitch + gap / 2,
      pitch - gap,
      pitch - gap,
    );
  });
}
