// What a game's solver page asks of the server, and its buttons to play the puzzle.

import { t } from '../i18n.js';
/** @import { Problem } from '../net/protocol.js' */
import { ask } from '../net/http.js';
import { openRoom } from '../state/place.js';
import { state } from '../state/store.js';
import { h } from '../views/dom.js';
import { button } from '../views/parts.js';

/** It stands for a line end in a field of one line. */
const LINE_END = '⏎';

/**
 * For the `onpaste` of such a field, which would run the pasted lines together.
 * @param {Event & { currentTarget: HTMLInputElement }} event
 */
export function keepLines(event) {
  const text = event instanceof ClipboardEvent && event.clipboardData?.getData('text');
  if (!text) return;
  event.preventDefault();
  const { selectionStart, selectionEnd } = event.currentTarget;
  const line = text.replace(/[\r\n]+$/, '').replace(/\r\n?|\n/g, LINE_END);
  event.currentTarget.setRangeText(line, selectionStart ?? 0, selectionEnd ?? 0, 'end');
  event.currentTarget.dispatchEvent(new Event('input'));
}

/**
 * It is the server that reads the text, in the same way as the commands do.
 * @param {string} game
 * @param {string} puzzle
 * @param {object} [options]
 * @returns {Promise<{ answer?: any, problem?: Problem }>}
 */
export const study = (game, puzzle, options) =>
  ask(`api/solve/${game}`, { puzzle: puzzle.replaceAll(LINE_END, '\n'), options });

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
