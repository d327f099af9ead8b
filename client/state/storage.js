import { Store } from '../kit/bullpen.js';
import { address } from '../net/http.js';

// Servers under different sub-paths share one origin's storage.
const PREFIX = `bullpen:${new URL(address('')).pathname}:`;

const WEEK_MS = 7 * 24 * 3600 * 1000;

/** A browser that forbids storage throws at the mere name. A game then lasts as long as its tab. */
function allowedStorage() {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

export const store = new Store(allowedStorage(), PREFIX);

/**
 * @template T
 * @param {string} key
 * @param {T} otherwise
 * @returns {T}
 */
export const load = (key, otherwise) => store.get(key) ?? otherwise;

/**
 * @param {string} key
 * @param {unknown} value
 * @returns Whether it will outlast the page.
 */
export const save = (key, value) => store.set(key, value);

/** @param {...string} kept */
export function wipe(...kept) {
  for (const key of store.keys()) if (!kept.includes(key)) store.delete(key);
}

/** @param {() => void} handler Called when another tab has wiped or changed the player. */
export function onReplaced(handler) {
  addEventListener('storage', ({ key, oldValue }) => {
    if (key === `${PREFIX}token` && oldValue !== null) handler();
  });
}

/** Asks the browser not to clear the storage by itself. Firefox asks the player, so not often. */
export function persist() {
  if (Date.now() - load('persist', 0) < WEEK_MS) return;
  save('persist', Date.now());
  navigator.storage?.persist?.().catch(() => {});
}
