/** @import { Problem, Reviewed } from '../../net/protocol.js' */
import { ask } from '../../net/http.js';
import { state, update } from '../../state/store.js';

/** @type {Map<string, { answer?: { guesses: Reviewed[] }, problem?: Problem }>} */
const reviews = new Map();

/** @param {string} room @param {number} [lane] */
const pathOf = (room, lane) =>
  // `?graded` bypasses any review that the browser cached from 0.1.0, which had no grades.
  lane === undefined ? `api/games/${room}/review?graded` : `api/races/${room}/review?lane=${lane}`;

/** @param {string} room @param {number} [lane] In a race. */
export async function fetchReview(room, lane) {
  const path = pathOf(room, lane);
  reviews.set(path, {});
  update();
  // A daily puzzle's review is its owner's alone.
  const token = lane === undefined ? undefined : state.welcome?.token;
  reviews.set(path, await ask(path, undefined, token));
  update();
}

/**
 * A finished game's review, with neither answer nor problem while it is on its way.
 * @param {string} room
 * @param {number} [lane] In a race.
 */
export function reviewOf(room, lane) {
  if (!reviews.has(pathOf(room, lane))) fetchReview(room, lane);
  return reviews.get(pathOf(room, lane)) ?? {};
}

/**
 * Half a bit leaves about 30% fewer secrets than usual, or 40% more. Over several guesses chance
 * adds up as the square root of their number, and so does the bar.
 * @param {Reviewed[]} guesses
 */
export function luckOf(guesses) {
  const bits = guesses.reduce((sum, guess) => sum + guess.gained_bits - guess.expected_bits, 0);
  const bar = 0.5 * Math.sqrt(guesses.length);
  return bits >= bar ? 'lucky' : bits <= -bar ? 'unlucky' : 'even';
}
