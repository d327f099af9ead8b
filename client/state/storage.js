import { address } from '../net/http.js';

// Servers under different sub-paths share one origin's storage.
const PREFIX = `bullpen:${new URL(address('')).pathname}:`;

/** Stands in where the browser forbids storage, so that a game still lasts as long as its tab. */
const memory = new Map();

/**
 * @template T
 * @param {string} key
 * @param {T} otherwise
 * @returns {T}
 */
export function load(key, otherwise) {
  try {
    return memory.get(key) ?? JSON.parse(localStorage.getItem(PREFIX + key) ?? 'null') ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** @param {string} key @param {unknown} value */
export function save(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    memory.delete(key);
  } catch {
    memory.set(key, value);
  }
}
