// Guesses in rows: the parts that a duel shares, and the boards of a race's lanes.

/** @import { Clue, Rules } from '../../net/protocol.js' */
/** @import { Child } from '../../views/dom.js' */
/** @import { Game, Run } from '../game.js' */
import { t } from '../../i18n.js';
import { state } from '../../state/store.js';
import { h } from '../../views/dom.js';
import { icon } from '../../views/icons.js';
import { dots, spoken } from '../../views/parts.js';
import { cited } from './coach/hint.js';
import { badges, codeRow } from './parts.js';
import { feedbackText } from './words.js';

/** @typedef {typeof state.pad.notes} Notes */
/** @typedef {Clue & { hinted?: boolean, stand_in?: boolean, cited?: boolean }} Marked */

/** @param {Marked} guess @param {Notes} [notes] */
export function guessRow(guess, notes) {
  const help = guess.stand_in ? 'stand_in' : guess.hinted && 'hinted';
  const label = { role: 'img', 'aria-label': t(`review.skill.${help}`) };
  const mark = help && h('span.helped', label, icon(guess.stand_in ? 'bot' : 'hint'));
  const looks = [
    guess.a === guess.code.length && 'solved',
    mark && 'assisted',
    guess.cited && 'cited',
  ];
  return h('li.guess', { class: looks }, mark, codeRow(guess.code, notes), badges(guess));
}

/**
 * Rows for the guesses that have no answer yet. If there are none, an empty row for the next.
 * @param {string[]} pending
 * @param {Notes} notes
 * @param {boolean} [awaited] Whether it is another player's.
 */
export const openRows = (pending, notes, awaited) =>
  (pending.length ? pending : ['']).map((sent) =>
    h(
      'li.open',
      { key: 'open', 'aria-hidden': !sent },
      sent ? [codeRow(sent, notes), spoken(t('entry.sending'))] : null,
      (sent || awaited) && dots(),
    ),
  );

/** A guess as a line to share, which gives no code away. @param {Marked} guess */
export function sharedRow({ code, a, b, hinted, stand_in }) {
  const pegs = '🔴'.repeat(a) + '🔷'.repeat(b) + '▫️'.repeat(code.length - a - b);
  return `${pegs} ${feedbackText({ a, b })}${stand_in ? ' 🤖' : hinted ? ' 💡' : ''}`;
}

/** @param {{ board?: { guesses: Clue[] }, hinted?: number[] }} lane @returns {Marked[]} */
export const guessesOf = ({ board, hinted }) =>
  (board?.guesses ?? []).map((guess, i) => ({ ...guess, hinted: hinted?.includes(i + 1) }));

/** @param {Rules} rules @param {Child[]} columns @param {Child[]} [heads] */
export const sheet = ({ length }, columns, heads) =>
  h(
    'div.sheet',
    {
      class: columns.length > 1 && length > 4 && 'long',
      '--symbols': length,
      '--sides': columns.length,
    },
    heads && h('div.columns', {}, heads),
    h(
      'section.scroll',
      { tabindex: 0, 'aria-label': t('board.history') },
      h('div.columns', {}, columns),
    ),
  );

/** What a hint is about. @param {Run} run */
export const positionOf = (run) => ({
  rules: run.options.rules,
  clues: guessesOf(run),
  answer: run.hint && t('codes.hint', { guess: run.hint }),
});

/** @param {Run} run */
export function board(run) {
  const { notes } = state.pad;
  const lit = cited(positionOf(run));
  const rows = guessesOf(run).map((guess, i) =>
    guessRow({ ...guess, cited: lit.includes(i) }, notes),
  );
  const open = openRows(run.pending, notes);
  return sheet(run.options.rules, [h('ol', { 'aria-live': 'polite' }, rows, open)]);
}

/** @type {Game['boards']} */
export function boards({ rules }, lanes) {
  const heads = lanes.map(({ label }) => h('div.player', {}, h('h2', {}, label)));
  const columns = lanes.map((lane) =>
    h(
      'ol',
      { 'aria-label': t('board.guesses', { name: lane.label }) },
      guessesOf(lane).map((guess) => guessRow(guess)),
    ),
  );
  return sheet(rules, columns, heads);
}
