// How many codes fit some clues.

/** @import { Clue, Rules } from '../../net/protocol.js' */
import { alphabet } from '../../rules.js';

/** Enough for six digits, and little enough for a phone to try between two frames or so. */
const MOST_STEPS = 250_000;

/** @type {Map<string, number | null>} */
const known = new Map();

/**
 * Builds codes symbol by symbol, and drops one as soon as a clue can no longer be met.
 * @param {Rules} rules
 * @param {Clue[]} clues
 */
function search(rules, clues) {
  const symbols = alphabet(rules);
  const used = symbols.map(() => 0);
  const copies = clues.map(({ code }) => symbols.map((it) => code.split(it).length - 1));
  // What each clue still asks for after each place: symbols in place, and symbols anywhere.
  const rows = () => Array.from({ length: rules.length + 1 }, () => clues.map(() => 0));
  const [placed, shared] = [rows(), rows()];
  placed[0] = clues.map(({ a }) => a);
  shared[0] = clues.map(({ a, b }) => a + b);
  let steps = 0;

  /** @param {number} place @param {number} s */
  function allows(place, s) {
    const room = rules.length - place - 1;
    for (let c = 0; c < clues.length; c += 1) {
      const a = placed[place][c] - Number(clues[c].code[place] === symbols[s]);
      const all = shared[place][c] - Number(used[s] < copies[c][s]);
      if (a < 0 || all < 0 || a > room || all > room) return false;
      placed[place + 1][c] = a;
      shared[place + 1][c] = all;
    }
    return true;
  }

  /** @param {number} place @returns {number} */
  function count(place) {
    steps += 1;
    if (place === rules.length) return 1;
    let found = 0;
    for (let s = 0; s < symbols.length && steps <= MOST_STEPS; s += 1) {
      if (used[s] && !rules.repeats) continue;
      if (!place && symbols[s] === '0' && !rules.leading_zero) continue;
      if (!allows(place, s)) continue;
      used[s] += 1;
      found += count(place + 1);
      used[s] -= 1;
    }
    return found;
  }

  const found = count(0);
  return steps <= MOST_STEPS ? found : null;
}

/**
 * Null where there are too many to count.
 * @param {Rules} rules
 * @param {Clue[]} clues
 */
export function codesLeft(rules, clues) {
  const key = JSON.stringify([rules, clues.map(({ code, a, b }) => [code, a, b])]);
  if (!known.has(key)) known.set(key, search(rules, clues));
  return known.get(key) ?? null;
}
