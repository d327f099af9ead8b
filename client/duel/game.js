// Facts that follow from a room's view.

/** @import { View } from '../net/protocol.js' */
import { state } from '../state/store.js';

/** @param {View} view @param {number | null} seat */
export const guessesOf = (view, seat) => view.guesses.filter((guess) => guess.seat === seat);

/**
 * The seats that guess, the reader's first.
 * @param {View} view
 */
export const sides = (view) => (view.kind === 'solo' ? [0] : view.you === 1 ? [1, 0] : [0, 1]);

/** @param {View} view */
export const mySeat = (view) => (view.you === null ? null : view.seats[view.you]);

/** @param {View} view */
export const otherSeat = (view) => (view.you === null ? null : view.seats[1 - view.you]);

/** @param {View} view */
export const isMyTurn = (view) => view.you !== null && view.next === view.you;

/** @param {View} view @param {number | null} seat */
export const hasSolved = (view, seat) => guessesOf(view, seat).pop()?.a === view.rules.length;

/**
 * Whether the starter has solved, so that the seat to move must solve now to draw.
 * @param {View} view
 */
export const isLastChance = (view) =>
  !view.together && view.next !== null && hasSolved(view, 1 - view.next);

/** @param {View} view @param {number} seat */
export const freeGuesses = (view, seat) => view.head_start?.[seat] ?? 0;

/** Whether a head start is still being taken. @param {View} view */
export const isFreeGuess = (view) =>
  view.next !== null && view.guesses.length < freeGuesses(view, view.next);

/** Whether a seat may guess now. With `together`, both may. @param {View} view @param {number} seat */
export function isToGuess(view, seat) {
  if (!view.together || view.next === null || isFreeGuess(view)) return view.next === seat;
  const rounds = (/** @type {number} */ i) => guessesOf(view, i).length - freeGuesses(view, i);
  return !view.seats[seat]?.moved && rounds(seat) <= rounds(1 - seat);
}

/** Whether the reader plays a person, who may be away. @param {View} view */
export function facesPerson(view) {
  const other = otherSeat(view);
  return Boolean(view.kind !== 'solo' && other && !other.erased && (!other.bot || other.stand_in));
}

/** @param {View} view */
export function allowsHints(view) {
  const other = otherSeat(view);
  return view.kind === 'solo' || Boolean(other?.bot && !other.stand_in);
}

/** The number of the reader's next guess. @param {View} view */
export const nextTurn = (view) => guessesOf(view, view.you).length + 1;

/** Whether the reader lost before finding the secret, and has not been shown it. @param {View} view */
export const isUnfinished = (view) =>
  view.you !== null &&
  view.result?.winner === 1 - view.you &&
  ['solved', 'timeout'].includes(view.result.reason) &&
  Boolean(otherSeat(view)?.secret) &&
  view.guesses.length > 0 &&
  !hasSolved(view, view.you) &&
  !state.pad.revealed;

/** What the help must teach in this room. @param {View} view */
export const lessonOf = (view) => ({
  mode: view.kind === 'solo' ? 'solo' : 'duel',
  rules: view.rules,
  equalTurns: view.equal_turns,
  together: view.together,
  clock: view.turn_seconds,
  keypad: view.you !== null,
  hints: allowsHints(view),
});
