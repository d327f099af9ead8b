// The service worker that opens the page when the server cannot be reached. It only reads the
// cache, which files.js fills. While the server answers, the page always comes from there, so this
// worker never needs to know of an upgrade.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const ROOT = worker.registration.scope;
/** On a network that neither answers nor fails, the kept page is shown after this long. */
const PATIENCE_MS = 4000;

worker.addEventListener('install', () => worker.skipWaiting());
worker.addEventListener('activate', (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener('fetch', (event) => {
  const { request } = event;
  const [path] = request.url.startsWith(ROOT) ? request.url.slice(ROOT.length).split(/[?#]/) : [];
  // Other programs may share the origin, under other paths.
  if (path === undefined || request.method !== 'GET') return;
  if (request.mode === 'navigate' && /^(r\/[^/]+\/?)?$/.test(path)) {
    event.respondWith(page(request));
  } else if (/^assets\/[0-9a-f]{16}\//.test(path)) {
    event.respondWith(kept(request.url).then((file) => file ?? fetch(request)));
  }
});

/** @param {string} url */
const kept = (url) => caches.match(url, { cacheName: ROOT, ignoreVary: true }).catch(() => {});

/** @param {Request} request */
async function page(request) {
  const fresh = fetch(request);
  /** @type {Promise<void>} */
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const answer = await Promise.race([fresh.catch(() => {}), late]);
  // A proxy answers for a server that is down.
  if (answer && answer.status < 500) return answer;
  const old = await kept(ROOT);
  if (!old) return fresh;
  // It was fetched at the root, and may now be shown at a room's address.
  const html = (await old.text()).replace('<base href="./"', `<base href="${ROOT}"`);
  return new Response(html, { headers: old.headers });
}
