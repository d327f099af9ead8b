// How near each player is to the other's secret, from the guesses that the reader can see.

/** @import { View } from '../net/protocol.js' */
import { codesLeft } from '../games/codes/left.js';
import { t } from '../i18n.js';
import { countText } from '../views/words.js';
import { freeGuesses, guessesOf, hasSolved } from './game.js';
import { nameOf } from './names.js';

/**
 * A player is never told their own count, which would be help.
 * @param {View} view
 * @param {number} seat
 */
export function closeness(view, seat) {
  const clues = guessesOf(view, seat);
  if (seat === view.you || view.result || !clues.length || hasSolved(view, seat)) return null;
  const { count, exact } = codesLeft(view.rules, clues) ?? {};
  if (!count) return null;
  return t(exact ? 'closeness.left' : 'closeness.about', { count, codes: countText(count, true) });
}

/**
 * The winner's guess from which they had fewer codes left than the loser after every round.
 * @param {View} view A finished game.
 */
export function turningPoint(view) {
  const winner = view.result?.winner ?? null;
  if (winner === null || view.kind === 'solo' || !hasSolved(view, winner)) return null;
  /** @param {number} seat @param {number} turns */
  const left = (seat, turns) =>
    codesLeft(view.rules, guessesOf(view, seat).slice(0, Math.max(0, turns)));
  /** @param {number} seat @param {number} turns */
  const count = (seat, turns) => left(seat, turns)?.count ?? Number.NaN;
  const lag = freeGuesses(view, 1 - winner) - freeGuesses(view, winner);
  const guesses = guessesOf(view, winner);
  let turn = guesses.length;
  while (turn > 1 && count(winner, turn - 1) < count(1 - winner, turn - 1 + lag)) turn -= 1;
  const [before, after] = [left(winner, turn - 1), left(winner, turn)];
  if (!before || !after) return null;
  const key = before.count === 1 ? 'first' : turn === guesses.length ? 'hit' : 'lead';
  return t(`closeness.${key}`, {
    name: nameOf(view, winner),
    turn,
    before: countText(before.count, before.exact),
    after: countText(after.count, after.exact),
  });
}
