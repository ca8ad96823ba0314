// Serves the site from a cache of one version, and adds the headers that threads need.
//
// The first version starts at once, and fills its cache as the page goes. A later one fetches all of
// itself first, and then waits for a page that has no painting open to call it in.

declare const self: ServiceWorkerGlobalScope;
/** From build.js: each file's path within the site and its hash, and a hash of them all. */
declare const FILES: Record<string, string>;
declare const VERSION: string;

const { scope } = self.registration;
/** Copies of the site in other folders of the host have caches of their own. */
const cachePrefix = `scumble ${scope} `;
const cacheName = cachePrefix + VERSION;
const page = "index.html";

async function load(path: string): Promise<Response> {
  const cache = await caches.open(cacheName);
  const address = new URL(path === page ? "" : path, scope);
  const cached = await cache.match(address, { ignoreVary: true });
  if (cached) return cached;
  /* The hash keeps out another version's files, so what the page has just fetched can serve. The
   * page itself has none, as some hosts add to it. */
  const integrity = path === page ? "" : (FILES[path] ?? "");
  const response = await fetch(address, {
    integrity,
    cache: integrity ? "force-cache" : "no-cache",
  }).catch(() => fetch(address, { integrity, cache: "reload" }));
  if (!response.ok) throw new Error(`The host has no ${path}`);
  const copy = response.clone();
  /* With storage full, the app still runs online. */
  await cache.put(address, copy).catch(() => undefined);
  return response;
}

async function fill(): Promise<void> {
  await Promise.all(Object.keys(FILES).map(load));
  const kept = await (await caches.open(cacheName)).keys();
  if (kept.length < Object.keys(FILES).length) throw new Error("There is no room for the site");
}

function isolated(response: Response): Response {
  const headers = new Headers(response.headers);
  headers.set("Cross-Origin-Opener-Policy", "same-origin");
  headers.set("Cross-Origin-Embedder-Policy", "require-corp");
  return new Response(response.body, { status: response.status, headers });
}

async function removeOtherVersions(): Promise<void> {
  for (const name of await caches.keys()) {
    if (name.startsWith(cachePrefix) && name !== cacheName) await caches.delete(name);
  }
}

self.addEventListener("install", (event) => {
  if (self.registration.active) event.waitUntil(fill());
});

/** In Firefox a worker that is claimed while it runs can start no more threads. */
async function claimOpenPages(): Promise<void> {
  if (!navigator.userAgent.includes("Firefox/")) await self.clients.claim();
}

self.addEventListener("activate", (event) => {
  event.waitUntil(removeOtherVersions().then(claimOpenPages));
});

self.addEventListener("message", (event) => {
  if (event.data === "fill") event.waitUntil(fill());
  if (event.data === "take-over") event.waitUntil(self.skipWaiting());
});

self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  if (event.request.method !== "GET" || !(origin + pathname).startsWith(scope)) return;
  const path = decodeURIComponent((origin + pathname).slice(scope.length)) || page;
  if (!Object.hasOwn(FILES, path)) return;
  /* If the host has moved on before this version was all cached, its newer file is the only hope. */
  event.respondWith(
    load(path)
      .catch(() => fetch(event.request))
      .then(isolated),
  );
});

export {};
