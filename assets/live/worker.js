// Runs Python off the page's thread. It fetches nothing: the page hands it every file.
/* global startNetworks */

const [PACKAGES, MODEL, UPLOADS] = ["/packages", "/model", "/uploads"];
const LOOK_UP_MILLISECONDS = 150;
let python, engine, ticket, lookedUp;

function moduleFrom(bytes) {
  return import(URL.createObjectURL(new Blob([bytes], { type: "text/javascript" })));
}

// Python hears no message while it works. So the page revokes a blob's address when it no longer wants the answer.
function isWanted() {
  if (!ticket || performance.now() - lookedUp < LOOK_UP_MILLISECONDS) return true;
  lookedUp = performance.now();
  return canOpen(ticket);
}

function canOpen(address) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

function unpack(bytes) {
  python.unpackArchive(bytes, "zip", { extractDir: PACKAGES });
  python.runPython("import importlib; importlib.invalidate_caches()");
}

const tasks = {
  async core({ files }) {
    self.fetch = async (address) => {
      const name = String(address).split("/").at(-1);
      return new Response(files[name], { headers: { "content-type": "application/wasm" } });
    };
    const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([files["pyodide.mjs"], files["pyodide.asm.mjs"]].map(moduleFrom));
    const env = { DTK_MODEL_DIR: MODEL, PYTHONPATH: PACKAGES };
    python = await loadPyodide({ indexURL: `${self.origin}/`, createPyodideModule, env });
    for (const folder of [PACKAGES, MODEL, UPLOADS]) python.FS.mkdirTree(folder);
    for (const name of ["numpy.zip", "library.zip"]) unpack(files[name]);
    files = {};
    engine = python.pyimport("dtk_core.teaching.live.engine").Engine(UPLOADS, isWanted, (doing) => postMessage({ doing }));
  },

  plots({ files }) {
    unpack(files["plots.zip"]);
  },

  async model({ files }) {
    const { default: factory } = await moduleFrom(files["ort-wasm-simd-threaded.mjs"]);
    python.registerJsModule("dtk_networks", await startNetworks(factory, files["ort-wasm-simd-threaded.wasm"]));
    const data = `${PACKAGES}/dtk_core/data`;
    const places = { "vocab.txt": MODEL, "model_quantized.onnx": MODEL, "parser.onnx": data, "dimension_names.npz": data };
    for (const [name, folder] of Object.entries(places)) tasks.write({ name, bytes: files[name], folder });
  },

  write({ name, bytes, folder = UPLOADS }) {
    python.FS.writeFile(`${folder}/${name}`, new Uint8Array(bytes), { canOwn: true });
  },

  read({ name }) {
    return python.FS.readFile(`${UPLOADS}/${name}`);
  },

  answer({ request, whileOpen }) {
    // A browser that cannot open the address at all works every request to its end.
    [ticket, lookedUp] = [whileOpen && canOpen(whileOpen.probe) && whileOpen.ticket, performance.now()];
    return engine.answer(request);
  },
};

self.onmessage = async ({ data }) => {
  try {
    postMessage({ id: data.id, result: await tasks[data.task](data) });
  } catch (error) {
    const isPythons = Boolean(engine) && error.name === "PythonError" && error.type !== "MemoryError";
    const fault = error instanceof RangeError ? "out of memory" : String(error.message ?? error);
    postMessage({ id: data.id, fault, isFatal: !isPythons });
  }
};
