// Loads a file when it is first needed. Data comes as scripts, which even a page opened from a folder may load.
/* global COURSE */
/* exported arrived, loaded, componentSource, withPlotly */

const arrivals = new Map();
const requests = new Map();

/** Each data file calls this. */
function arrived(name, packed) {
  arrivals.set(name, packed);
}

function once(key, work) {
  if (!requests.has(key)) requests.set(key, work().catch((error) => Promise.reject(requests.delete(key) && error)));
  return requests.get(key);
}

function ranScript(src) {
  return new Promise((onload, reject) => {
    const onerror = () => reject(new Error(`The file ${src} could not be loaded. Is the site's folder whole?`));
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });
}

function loaded(name) {
  return once(name, async () => {
    await ranScript(`data/${name}.js`);
    const bytes = Uint8Array.from(atob(arrivals.get(name)), (character) => character.charCodeAt(0));
    arrivals.delete(name);
    return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
  });
}

/** A component is a module, and runs from a blob as it does in the app. */
function componentSource(name) {
  return once(`component ${name}`, async () => {
    const source = await loaded(COURSE.components[name]);
    const module = await import(URL.createObjectURL(new Blob([source.js], { type: "text/javascript" })));
    return { ...source, mount: module.default };
  });
}

function withPlotly() {
  return once("plotly", () => ranScript("plotly.js").then(() => window.Plotly));
}
