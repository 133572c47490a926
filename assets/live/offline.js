// The service worker: the site from the cache where the network fails. A new packing changes FILES, and so replaces it.
/* global FILES */

const CACHE = `dtk-site ${self.registration.scope}`;
const addressOf = (path) => new URL(path, self.registration.scope).href;
// The names of these hold their digests, so a copy is never out of date.
const isFixed = (address) => /\/data\/\w{16}\.js$|\/site\.(js|css)\?\w{16}$/.test(address);

async function keepFirstFiles() {
  const cache = await caches.open(CACHE);
  const kept = new Set((await cache.keys()).map((request) => request.url));
  const wanted = FILES.first.map(addressOf).filter((address) => !isFixed(address) || !kept.has(address));
  await cache.addAll(wanted.map((address) => new Request(address, { cache: isFixed(address) ? "default" : "no-cache" })));
  await self.skipWaiting();
}

async function dropOldFiles() {
  const [cache, current] = [await caches.open(CACHE), new Set([...FILES.first, ...FILES.later].map(addressOf))];
  for (const request of await cache.keys()) if (!current.has(request.url)) await cache.delete(request);
  await self.clients.claim();
}

async function served(request, address) {
  const cache = await caches.open(CACHE);
  const kept = await cache.match(address);
  if (kept && isFixed(address)) return kept;
  try {
    const fresh = await (request.mode === "navigate" ? fetch(request.url, { cache: "no-cache", redirect: "manual" }) : fetch(request));
    if (fresh.ok && FILES.later.map(addressOf).includes(address)) await cache.put(address, fresh.clone());
    return fresh.status >= 500 && kept ? kept : fresh;
  } catch (error) {
    if (kept) return kept;
    throw error;
  }
}

self.addEventListener("install", (event) => event.waitUntil(keepFirstFiles()));
self.addEventListener("activate", (event) => event.waitUntil(dropOldFiles()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const page = request.url.replace(/[?#].*/, "").replace(/\/index\.html$|\/?$/, "/");
  if (request.url.startsWith(self.registration.scope) && !request.url.endsWith(".bin")) {
    event.respondWith(served(request, request.mode === "navigate" ? page : request.url));
  }
});
