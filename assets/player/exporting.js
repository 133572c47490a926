// The chart and its tree as figures, and the whole player as one HTML file.

const PAINT = ["fill", "stroke", "stroke-width", "stroke-dasharray", "opacity", "font-weight", "font-style"];

/** The chart as it stands, on white, with its styles written out so that any SVG program shows it alike. */
function chartFigure(root, model, timeline, caption) {
  const chart = new Chart();
  chart.draw(model, timeline.pass, null, 1.15, timeline.modes.has("table"));
  chart.show(timeline, timeline.scene());
  const { geometry } = chart;
  const [width, height] = [geometry.width, geometry.height + geometry.wordHeight + 8];
  chart.triangle.setAttribute("y", geometry.isTable ? geometry.wordHeight + 4 : 8);
  chart.wordRow.setAttribute("y", geometry.isTable ? 4 : geometry.height + 8);
  for (const brick of chart.bricks.values()) if (brick.hasAttribute("hidden")) brick.remove();
  if (caption == null) return standingAlone(root, width, height, chart.triangle, chart.wordRow);
  const place = { x: width / 2, y: height + 26, "text-anchor": "middle" };
  const text = svg("text", { ...place, "font-size": Math.min(22, width / (caption.length * 0.55)) }, caption);
  return standingAlone(root, width, height + 42, chart.triangle, chart.wordRow, text);
}

/** The empty chart, each step of the pass on show, and its answer, as numbered files. */
function chartFrames(root, model, timeline) {
  const slides = new Slides(model, timeline.pass, false);
  const walk = new Timeline(model);
  if (timeline.modes.has("table")) walk.modes.add("table");
  const { captions } = slides;
  return [0, ...slides.steps.map((cell) => cell.number), walk.lastStep].map((step, index) => {
    walk.goTo(timeline.pass, step);
    if (walk.cell?.best) walk.choose(slides.reasonFor(walk.cell));
    return [`step-${String(index + 1).padStart(3, "0")}.svg`, chartFigure(root, model, walk, captions[index])];
  });
}

function treeFigure(root, model, node) {
  const tree = partialTree(model, { ...node, complete: true }, true);
  const [width, height] = ["width", "height"].map((name) => Math.ceil(tree.getAttribute(name)) + 24);
  return standingAlone(root, width, height, filled(tree, { x: 12, y: 12, overflow: "visible" }, [...tree.children]));
}

function standingAlone(root, width, height, ...contents) {
  const frame = { width, height, viewBox: `0 0 ${width} ${height}`, "font-family": "Helvetica, Arial, sans-serif" };
  const picture = svg("svg", frame, contents);
  const bench = root.appendChild(html("div", { class: "bench" }, picture));
  const shapes = [...picture.querySelectorAll("rect, path, text, tspan")];
  const paints = shapes.map((shape) => getComputedStyle(shape)).map((style) => PAINT.map((name) => plainColours(style.getPropertyValue(name))));
  bench.remove();
  shapes.forEach((shape, index) => PAINT.forEach((name, place) => shape.setAttribute(name, paints[index][place])));
  for (const element of picture.querySelectorAll("[style]")) element.removeAttribute("style");
  picture.prepend(svg("rect", { width, height, fill: "#fff" }));
  // XML has no way to write control characters.
  return new XMLSerializer().serializeToString(picture).replace(/[\0-\x08\v\f\x0e-\x1f\ufffe\uffff]/g, "\ufffd");
}

function plainColours(value) {
  const channels = /^color\(srgb (\S+) (\S+) ([^\s)]+)/.exec(value)?.slice(1);
  return channels ? `rgb(${channels.map((channel) => Math.round(channel * 255))})` : value;
}

/** A page that holds this very script, the styles and the trace, and may ask the network for nothing. */
async function offlinePage(root, model, data) {
  const script = await (await fetch(import.meta.url)).text();
  const style = root.getRootNode().querySelector("style").textContent;
  const literal = (value) => JSON.stringify(value).replaceAll("<", "\\u003c");
  const boot = `mountOffline(${literal(style)}, ${literal(data)});`;
  const title = filledIn(model.title, { sentence: quoted(model, { start: 0, end: model.size }) });
  const policy = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:";
  const head = [
    html("meta", { charset: "utf-8" }),
    html("meta", { name: "viewport", content: "width=device-width, initial-scale=1" }),
    html("meta", { name: "generator", content: "DTK Explorer chart player, format 1" }),
    html("meta", { "http-equiv": "Content-Security-Policy", content: policy }),
    html("title", {}, title),
    html(
      "style",
      {},
      "html{color-scheme:light dark;font-family:system-ui,sans-serif}main{max-width:1280px;margin:auto}",
    ),
  ];
  const about = `DTK Explorer: ${model.about}.`;
  const main = html(
    "main",
    {},
    html("h1", { style: "font-size:1.3rem" }, title),
    html("p", {}, about),
    html("div", { id: "player" }),
  );
  const body = html("body", {}, main, html("script", { type: "module" }, `${script}\n${boot}`));
  return `<!doctype html>\n${html("html", { lang: "en" }, html("head", {}, head), body).outerHTML}`;
}

function mountOffline(style, data) {
  const parentElement = document.getElementById("player").attachShadow({ mode: "open" });
  parentElement.append(html("style", {}, style));
  mount({ parentElement, data: { ...data, offline: true } });
}
