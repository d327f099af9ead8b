// A finished puzzle, as someone who was sent its link sees it first. Its texts are locales/dare.

import { t } from '../i18n.js';
import { openRoom } from '../state/place.js';
import { state } from '../state/store.js';
import { h } from './dom.js';
import { button, link, notice } from './parts.js';

/**
 * Opens practice on a finished room's deal, beside the run of whoever played it.
 * @param {string} room
 * @param {number} [lane] Whose run, in a race of many.
 */
export const playAgain = (room, lane) =>
  openRoom('again', () => ({ type: 'create_race', again: room, lane, seats: 1 }));

/**
 * @param {string} room Its `#answer` shows everything.
 * @param {string} terms
 * @param {string} [best] A sentence about the run to beat.
 * @param {number} [lane] Whose that is.
 */
export const dare = (room, terms, best, lane) =>
  notice(
    t('dare.title'),
    best && h('p', {}, best),
    h('p.muted', {}, terms),
    button(t('dare.play'), () => playAgain(room, lane), {
      class: 'primary',
      'aria-busy': Boolean(state.starting),
    }),
    link(`r/${room}#answer`, 'button quiet', t('dare.answer')),
  );
