// A guess and its answer, as every screen of Bulls and Cows draws them.

/** @import { Feedback } from '../../net/protocol.js' */
import { t } from '../../i18n.js';
import { h } from '../../views/dom.js';
import { hasPegs, letters } from './words.js';

/** What a note on a symbol in one place is kept under. @param {number} place @param {string} symbol */
export const placeKey = (place, symbol) => `${place}:${symbol}`;

/**
 * A code in a row.
 * @param {string} code
 * @param {Record<string, string | undefined>} [notes] Each symbol's class.
 */
export const codeRow = (code, notes = {}) =>
  h(
    'span.code',
    { role: 'img', 'aria-label': [...code].join(' ') },
    [...code].map((symbol, i) =>
      h(
        'span',
        { class: notes[placeKey(i, symbol)] ?? notes[symbol], 'data-symbol': symbol },
        symbol,
      ),
    ),
  );

/** @param {Feedback} feedback */
export function badges({ a, b }) {
  const label = { role: 'img', 'aria-label': t('feedback.spoken', { a, b }) };
  if (hasPegs()) {
    const hole = (/** @type {number} */ i) =>
      h('span', { class: i < a ? 'black' : i < a + b && 'white' });
    return h('span.key-pegs', label, [0, 1, 2, 3].map(hole));
  }
  return h(
    'span.badges',
    label,
    h('span.badge', { class: a ? 'a' : '' }, a + letters()[0]),
    h('span.badge', { class: b ? 'b' : '' }, b + letters()[1]),
  );
}
