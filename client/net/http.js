/** @import { Problem } from './protocol.js' */

// Read once: the page's own address changes from screen to screen.
const BASE = document.baseURI;

/** A request that hangs is given up, so that the player can try again. */
const PATIENCE_MS = 30_000;

/**
 * The full address of a path on this server, whatever sub-path it is served under.
 * @param {string} path
 */
export const address = (path) => new URL(path, BASE).href;

/**
 * The full address of a file of client/, in the version that this page runs.
 * @param {string} path
 */
export const asset = (path) => new URL(`../${path}`, import.meta.url).href;

/**
 * GETs `path`, or POSTs `body` to it.
 * @template T
 * @param {string} path
 * @param {object} [body]
 * @param {string} [token] For what only that player may see.
 * @returns {Promise<{ answer?: T, problem?: Problem }>}
 */
export async function ask(path, body, token) {
  const headers = { 'content-type': 'application/json' };
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), PATIENCE_MS);
  try {
    const post = body && { method: 'POST', headers, body: JSON.stringify(body) };
    const own = token ? { headers: { authorization: `Bearer ${token}` } } : null;
    const response = await fetch(address(path), { ...own, ...post, signal: limit.signal });
    const json = await response.json();
    return response.ok ? { answer: json } : { problem: json };
  } catch {
    return { problem: { code: limit.signal.aborted ? 'timeout' : 'network' } };
  } finally {
    clearTimeout(timer);
  }
}
