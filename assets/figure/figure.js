// Shows one of our SVG figures in the page's theme, with buttons that save it.

const SMALLEST_SCALE = 0.72;
const drawn = new WeakMap();

export default function mount({ parentElement, data, setTriggerValue }) {
  const frame = parentElement.querySelector(".frame");
  const focused = frame.querySelector(":focus")?.dataset.index;
  parentElement.querySelector(".heading").textContent = data.heading ?? "";
  frame.ariaLabel = data.title;
  if (data.clickable || drawn.get(frame) !== data.zoom + data.svg) {
    frame.replaceChildren(drawing(data, (index) => setTriggerValue("clicked", index)));
  }
  drawn.set(frame, data.zoom + data.svg);
  frame.querySelector(`[data-index="${data.lit}"]`)?.classList.add("lit");
  if (focused) frame.querySelector(`[data-index="${focused}"]`)?.focus();

  const savers = {
    SVG: () => saveSvg(data.name, data.saved ?? data.svg),
    PNG: () => savePng(data.name, data.saved ?? data.svg),
    LaTeX: data.latex && (() => saveFile(`${data.name}.tex`, "text/plain", data.latex)),
    DOT: data.dot && (() => saveFile(`${data.name}.dot`, "text/plain", data.dot)),
  };
  const row = parentElement.querySelector(".saving");
  row.hidden = !data.saveable;
  for (const button of row.querySelectorAll("button")) {
    button.onclick = savers[button.textContent];
    button.hidden = !button.onclick;
    button.ariaLabel = `Save ${data.name.replaceAll("-", " ")} as ${button.textContent}`;
  }
}

function drawing(data, onClick) {
  const svg = new DOMParser().parseFromString(data.svg, "image/svg+xml").documentElement;
  svg.style.minWidth = `${data.width * SMALLEST_SCALE}px`;
  svg.style.maxWidth = `${data.width * data.zoom}px`;
  if (!data.clickable) return svg;
  svg.setAttribute("role", "group");
  for (const node of svg.querySelectorAll("[data-index]")) {
    node.setAttribute("role", "button");
    node.setAttribute("tabindex", "0");
    node.onclick = () => onClick(Number(node.dataset.index));
    node.onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      node.onclick();
    };
  }
  return svg;
}
