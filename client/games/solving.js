// What a game's solver page asks of the server, and its buttons to play the puzzle.

import { t } from '../i18n.js';
/** @import { Problem } from '../net/protocol.js' */
import { ask } from '../net/http.js';
import { openRoom } from '../state/place.js';
import { state } from '../state/store.js';
import { h } from '../views/dom.js';
import { button } from '../views/parts.js';

/**
 * @param {string} game
 * @param {string} puzzle
 * @param {object} [options]
 * @returns {Promise<{ answer?: any, problem?: Problem }>}
 */
export const study = (game, puzzle, options) => ask(`api/solve/${game}`, { puzzle, options });

/**
 * For the `mounted` of an answer, which on a small phone begins below the window's edge. It waits
 * for the frame, since a new screen is scrolled to its top once it is drawn.
 * @param {HTMLElement} answer
 */
export const bringIntoSight = (answer) =>
  requestAnimationFrame(() => answer.scrollIntoView({ block: 'nearest' }));

/**
 * Opens a race on the player's own puzzle.
 * @param {'practice' | 'party'} kind
 * @param {string} game
 * @param {string} puzzle
 */
export function openPuzzle(kind, game, puzzle) {
  const seats = kind === 'practice' ? 1 : undefined;
  openRoom(kind, () => ({ type: 'create_race', game, puzzle, seats }));
}

/**
 * @param {string} game
 * @param {string} puzzle
 * @param {string} prefix The labels are the texts `PREFIX.practice` and `PREFIX.party`.
 */
export function playButtons(game, puzzle, prefix) {
  /** @param {'practice' | 'party'} kind */
  const offer = (kind) =>
    button(t(`${prefix}.${kind}`), () => openPuzzle(kind, game, puzzle), {
      'aria-busy': state.starting === kind,
    });
  return h('div.buttons', {}, offer('practice'), offer('party'));
}
