// How a game stands, in a line.

/** @import { View } from '../net/protocol.js' */
import { t } from '../i18n.js';
import { waits } from '../state/outbox.js';
import * as game from './game.js';
import { nameOf, sideName } from './names.js';

/** @param {View} view */
export function statusText(view) {
  if (waits('resign')) return t('resign.sending');
  if (view.phase === 'secrets') {
    const name = nameOf(view, view.seats[0]?.ready ? 1 : 0);
    return game.mySeat(view)?.ready === false ? t('secret.title') : t('secret.waiting', { name });
  }
  if (view.next === null) return t('phase.finished');
  if (game.isToGuess(view, 0) && game.isToGuess(view, 1) && view.you === null) {
    return t('terms.both_guessing');
  }
  if (view.together && game.hasSolved(view, view.you)) {
    return t('turn.solved', { name: nameOf(view, view.next) });
  }
  const last = game.isLastChance(view);
  if (game.isMyTurn(view)) return t(last ? 'turn.last_chance' : 'turn.yours');
  return t(last ? 'turn.their_last_chance' : 'turn.theirs', { name: nameOf(view, view.next) });
}

/**
 * The latest guess and whose turn follows, for screen readers.
 * @param {View} view
 */
export function commentary(view) {
  const last = view.guesses[view.guesses.length - 1];
  if (view.phase !== 'playing') return '';
  if (!last) return statusText(view);
  const feedback = t('feedback.spoken', { a: last.a, b: last.b });
  const values = { name: sideName(view, last.seat), code: [...last.code].join(' '), feedback };
  return `${t('turn.guessed', values)}. ${statusText(view)}`;
}
