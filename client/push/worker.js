// The service worker. It shows notifications and opens their games. It has no `fetch` handler and no
// cache, and no page is in its scope, so it can never serve an old client.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const ROOT = new URL('../../', worker.location.href).href;

worker.addEventListener('install', () => worker.skipWaiting());

/**
 * Safari ends the subscription of a worker that shows nothing, so even nonsense gets a notification.
 * @param {PushMessageData | null} data
 * @returns {{ room?: string, title?: string, body?: string, lang?: string }}
 */
function read(data) {
  try {
    return data?.json() ?? {};
  } catch {
    return {};
  }
}

worker.addEventListener('push', (event) => {
  const { room, title = 'bullpen', body, lang } = read(event.data);
  // A game has one notification, which sounds again when it is replaced.
  const options = { body, lang, tag: room, renotify: Boolean(room), icon: '../icons/192.png' };
  event.waitUntil(worker.registration.showNotification(title, options));
});

/** The room of the latest tap, until a page collects it. One that is starting hears no message. */
let tapped = '';
const STARTING_MS = 20_000;

worker.addEventListener('message', ({ data, source }) => {
  if (data !== 'collect' || !tapped) return;
  source?.postMessage({ room: tapped });
  tapped = '';
});

/** @param {string} room Empty for the home screen. */
async function openGame(room) {
  const address = room ? `${ROOT}r/${room}` : ROOT;
  const all = await worker.clients.matchAll({ type: 'window', includeUncontrolled: true });
  // Other programs may share the origin, under other paths.
  const pages = all.filter(
    ({ url }) => url.startsWith(ROOT) && /^(r\/|[?#]|$)/.test(url.slice(ROOT.length)),
  );
  const page = pages.find(({ url }) => url.startsWith(address)) ?? pages[0];
  const focused = await page?.focus().catch(() => null);
  if (!focused) await worker.clients.openWindow(address);
  // A page's `url` may be the one that it was loaded at, so it is told the room in any case.
  else if (room) page.postMessage({ room });
}

worker.addEventListener('notificationclick', (event) => {
  event.notification.close();
  const room = event.notification.tag;
  tapped = room;
  event.waitUntil(openGame(room));
  // This also keeps the worker, and so its memory, alive.
  const expiry = new Promise((resolve) => setTimeout(resolve, STARTING_MS));
  event.waitUntil(
    expiry.then(() => {
      if (tapped === room) tapped = '';
    }),
  );
});
