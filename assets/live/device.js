// What a live site keeps on the visitor's device: its own files, the latest inputs, Yours, and uploads.
/* exported SCOPE, packFiles, keptOnDevice, keepOnDevice, uploads */
/* global COURSE */

const SCOPE = new URL(".", location.href).href;

function keptOnDevice(name) {
  try {
    return JSON.parse(localStorage.getItem(`dtk ${SCOPE} ${name}`)) ?? {};
  } catch {
    return keepOnDevice.unstored?.[name] ?? {};
  }
}

function keepOnDevice(name, value) {
  try {
    localStorage.setItem(`dtk ${SCOPE} ${name}`, JSON.stringify(value));
  } catch {
    // Storage is switched off or full, so this lasts as long as the tab.
    (keepOnDevice.unstored ??= {})[name] = value;
  }
}

/** `use` takes the object store, and gives a request. */
function uploads(use) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(`dtk ${SCOPE}`);
    opening.onupgradeneeded = () => opening.result.createObjectStore("uploads");
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const work = opening.result.transaction("uploads", "readwrite");
      const request = use(work.objectStore("uploads"));
      work.oncomplete = () => resolve(request.result);
      work.onabort = () => reject(work.error);
      opening.result.close();
    };
  });
}

async function fetchedFile({ path, size }, onBytes) {
  // Over plain http, a browser offers no cache.
  const cache = await window.caches?.open(`dtk-site ${SCOPE}`).catch(() => undefined);
  const kept = await cache?.match(path);
  if (kept) return onBytes(size) ?? kept.blob();
  const response = await fetch(path);
  const [reader, chunks] = [response.body.getReader(), []];
  for (let next = await reader.read(); !next.done; next = await reader.read()) onBytes(next.value.length) ?? chunks.push(next.value);
  const whole = new Blob(chunks);
  if (!response.ok || whole.size !== size) throw new Error(`${path} is missing or cut off`);
  await cache?.put(path, new Response(whole)).catch(() => undefined);
  return whole;
}

/** Unpacked, by their names. */
async function packFiles(pack, onProgress) {
  const total = COURSE.engine[pack].reduce((sum, file) => sum + file.size, 0);
  let done = 0;
  const one = async (file) => {
    const packed = await fetchedFile(file, (count) => void onProgress((done += count), total));
    return [file.name, await new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer()];
  };
  return Object.fromEntries(await Promise.all(COURSE.engine[pack].map(one)));
}
