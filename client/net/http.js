/** @import { Problem } from './protocol.js' */

// Read once: the page's own address changes from screen to screen.
const BASE = document.baseURI;

/**
 * The full address of a path on this server, whatever sub-path it is served under.
 * @param {string} path
 */
export const address = (path) => new URL(path, BASE).href;

/**
 * GETs `path`, or POSTs `body` to it.
 * @template T
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<{ answer?: T, problem?: Problem }>}
 */
export async function ask(path, body) {
  const headers = { 'content-type': 'application/json' };
  try {
    const post = body && { method: 'POST', headers, body: JSON.stringify(body) };
    const response = await fetch(address(path), post);
    const json = await response.json();
    return response.ok ? { answer: json } : { problem: json };
  } catch {
    return { problem: { code: 'network' } };
  }
}
