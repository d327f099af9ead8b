// Keeps the page, and each file that it has used, for worker.js to serve offline. It also takes an
// open page to the server's version after an upgrade.

import { address, asset } from '../net/http.js';
import { onOnline } from '../state/session.js';

const ROOT = address('');
const VERSION = /assets\/[0-9a-f]{16}\//;
const OWN = asset('').slice(ROOT.length);

/**
 * Plain http has no cache, and a full or private browser refuses. The page then needs the network.
 * @param {(cache: Cache) => Promise<unknown>} change
 */
const withCache = (change) =>
  window.caches
    ?.open(ROOT)
    .then(change)
    .catch(() => {});

/** The browser's own cache has the file, so this needs no request. @param {string} url */
const keep = (url) =>
  withCache(async (cache) => (await cache.match(url, { ignoreVary: true })) ?? cache.add(url));

/** Replaces an earlier version's files with this one's, so that the same games open offline. */
const carryOver = () =>
  withCache(async (cache) => {
    for (const { url } of await cache.keys()) {
      const successor = url.replace(VERSION, OWN);
      if (successor === url) continue;
      await keep(successor);
      await cache.delete(url, { ignoreVary: true });
    }
  });

/** An upgrade ends every connection, so each new one is the time to look. */
async function renew() {
  const page = await fetch(ROOT);
  const [version] = (await page.clone().text()).match(VERSION) ?? [];
  if (version === OWN) {
    await withCache((cache) => cache.put(ROOT, page));
    await carryOver();
  } else if (version) {
    // On a slow network the worker would otherwise answer the reload with the old page.
    await withCache((cache) => cache.delete(ROOT, { ignoreVary: true }));
    location.reload();
  }
}

export function startKeepingFiles() {
  onOnline(() => renew().catch(() => {}));
  if (!navigator.serviceWorker) return;
  navigator.serviceWorker
    .register(address('assets/offline/worker.js'), { scope: ROOT })
    .catch(() => {});
  /** Keeping a file counts as using it, so each is tried only once. @type {Set<string>} */
  const seen = new Set();
  new PerformanceObserver((list) => {
    for (const { name } of list.getEntries()) {
      if (name.startsWith(asset('')) && !seen.has(name)) keep(name);
      seen.add(name);
    }
  }).observe({ type: 'resource', buffered: true });
}
