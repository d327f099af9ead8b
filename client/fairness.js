// Checks a finished duel or race against what this browser saw of it, and claims no more than that.

import { t } from './i18n.js';
import { state, update } from './state/store.js';
import { h } from './views/dom.js';
import { icon } from './views/icons.js';

/**
 * @typedef {object} Revealed One secret, as the finish tells it.
 * @property {string} [promised] Its commitment as this browser first saw it, if it did.
 * @property {string} [commitment]
 * @property {string} [salt]
 * @property {string} [secret]
 * @property {boolean} fits Whether every answer agrees with it.
 */

/** @type {Map<string, string>} By room. Empty until known. */
const verdicts = new Map();

/** @param {string} text */
async function sha256(text) {
  const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(text));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** @param {Revealed[]} secrets */
async function check(secrets) {
  const { seenLate } = state.pad;
  for (const { promised, commitment, salt, secret, fits } of secrets) {
    if (!fits || (promised && promised !== commitment)) return 'failed';
    // Browsers withhold SHA-256 from pages on plain http.
    if (crypto.subtle && (await sha256(`${salt}:${secret}`)) !== commitment) return 'failed';
  }
  if (!secrets.every(({ promised }) => promised)) return 'unwitnessed';
  if (!crypto.subtle) return 'unchecked';
  return seenLate ? 'late' : 'verified';
}

/**
 * @param {string} room
 * @param {string} prefix Of the keys of its texts.
 * @param {() => Revealed[]} secrets Called once for a room.
 */
export function verdictOn(room, prefix, secrets) {
  if (!verdicts.has(room)) {
    verdicts.set(room, '');
    check(secrets()).then((found) => {
      verdicts.set(room, found);
      update();
    });
  }
  const found = verdicts.get(room);
  const words = found && t(`${prefix}.${found}`);
  if (found === 'failed') return h('p.verdict.failed', { role: 'alert' }, icon('close'), words);
  return h(
    'details.verdict',
    { class: found },
    h('summary', {}, t('commitment.title')),
    h('p', {}, words),
  );
}
