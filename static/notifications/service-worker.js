/**
 * Shows pushes, and the offline page. That page and its files are all that it ever keeps.
 * The server puts OFFLINE in front of this script.
 */
/* global OFFLINE */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const CACHE = `offline-${OFFLINE.version}`;

worker.addEventListener("install", (event) => {
  // Where a browser can, it sends moves and streams straight on, without waking this worker.
  const routing = /** @type {{addRoutes?: (rule: object) => Promise<void>}} */ (event);
  routing.addRoutes?.({ condition: { urlPattern: "/api/*" }, source: "network" }).catch(() => {});
  event.waitUntil(keepOfflinePage());
});

worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  const { pathname, search } = new URL(request.url);
  if (request.mode === "navigate") {
    event.respondWith(pageFor(event).catch(() => kept(OFFLINE.page)));
  } else if (OFFLINE.files.includes(pathname + search)) {
    event.respondWith(kept(request.url));
  }
});

worker.addEventListener("push", (event) => {
  const { title, body, tag, language } = event.data?.json() ?? {};
  // A game's later push takes the place of its earlier one, and is heard again.
  const look = { icon: "/static/img/icon-192.png", badge: "/static/img/badge-96.png" };
  const options = { ...look, body, tag, lang: language, renotify: true };
  event.waitUntil(worker.registration.showNotification(title, options));
});

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(show(event.notification.tag));
});

async function keepOfflinePage() {
  const cache = await caches.open(CACHE);
  const addresses = [OFFLINE.page, ...OFFLINE.files];
  const asStranger = /** @type {const} */ ({ credentials: "omit", cache: "no-cache" });
  await cache.addAll(addresses.map((each) => new Request(each, asStranger)));
  await worker.skipWaiting();
}

async function takeOver() {
  // A page is then asked for while this worker is still starting.
  await worker.registration.navigationPreload?.enable();
  for (const name of await caches.keys()) {
    if (name !== CACHE) await caches.delete(name);
  }
}

/**
 * @param {FetchEvent} event
 * @returns {Promise<Response>}
 */
async function pageFor(event) {
  return (await event.preloadResponse) ?? fetch(event.request);
}

/** @param {string} address */
async function kept(address) {
  return (await caches.match(address, { ignoreVary: true })) ?? fetch(address);
}

/**
 * Another open page is left as it is: it may be a game with a clock of its own.
 * @param {string} path
 */
async function show(path) {
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = pages.find((page) => new URL(page.url).pathname === path);
  await (open ? open.focus() : worker.clients.openWindow(path));
}
