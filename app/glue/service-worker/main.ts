// Keeps the site for use offline. Scripts and wasm are named by their content, so versions cannot mix: a page gets
// the newest version that can be reached when it loads, and is never reloaded under its user.
declare const self: ServiceWorkerGlobalScope;
/** From app/tools/bundle.mjs. `entry` is the script that this version's page names. */
declare const SITE: { version: string; entry: string; files: string[] };

const PATIENCE_MS = 3000;
const { scope } = self.registration;
const PREFIX = `specwright ${scope} `;
const CACHE = PREFIX + SITE.version;

async function install(): Promise<void> {
  const page = await fetch(scope, { cache: "no-cache" });
  if (!(await page.clone().text()).includes(SITE.entry)) throw new Error("the site changed during the installation");
  const cache = await caches.open(CACHE);
  try {
    await cache.addAll(SITE.files);
    await cache.put(scope, page);
  } catch (error) {
    await caches.delete(CACHE);
    throw error;
  }
  await self.skipWaiting();
}

async function activate(): Promise<void> {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  // The version before this one stays, for tabs that still run it and may yet load a script of it.
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function answerPage(request: Request): Promise<Response> {
  const kept = await caches.match(scope, { cacheName: CACHE, ignoreVary: true });
  if (!kept) return await fetch(request);
  const fresh = fetch(request).then(
    (response) => (response.ok ? response : kept),
    () => kept,
  );
  return await Promise.race([fresh, new Promise<Response>((done) => setTimeout(done, PATIENCE_MS, kept))]);
}

async function answerFile(request: Request): Promise<Response> {
  const current = await caches.match(request, { cacheName: CACHE, ignoreVary: true });
  return current ?? (await caches.match(request, { ignoreVary: true })) ?? (await fetch(request));
}

self.addEventListener("install", (event) => {
  event.waitUntil(install());
});

self.addEventListener("activate", (event) => {
  event.waitUntil(activate());
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  const path = request.url.slice(scope.length).replace(/[?#].*/, "");
  if (path === "" || path === "index.html") event.respondWith(answerPage(request));
  else if (path.startsWith("static/") || SITE.files.includes(path)) event.respondWith(answerFile(request));
});

export {};
