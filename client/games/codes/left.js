// How many codes fit some clues.

/** @import { Clue, Rules } from '../../net/protocol.js' */
import { alphabet } from '../../rules.js';

/** Enough for six digits, and little enough for a phone to try between two frames or so. */
const MOST_STEPS = 250_000;

/** An estimate tries so many codes, and stands if so many of them fit. */
const [TRIES, FEWEST_HITS] = [8000, 100];

/** @typedef {{ count: number, exact: boolean }} Left */

/** @type {Map<string, Left | null>} */
const known = new Map();

/**
 * Builds codes symbol by symbol, and drops one as soon as a clue can no longer be met.
 * @param {Rules} rules
 * @param {Clue[]} clues
 * @returns {Left | null}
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
    if (used[s] && !rules.repeats) return false;
    if (!place && symbols[s] === '0' && !rules.leading_zero) return false;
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
      if (!allows(place, s)) continue;
      used[s] += 1;
      found += count(place + 1);
      used[s] -= 1;
    }
    return found;
  }

  // The same seed for everyone, so that a player and a watcher are told the same.
  let seed = 1;

  /** Knuth's estimate: one random way down, times the choices that there were along it. */
  function tryOne() {
    let ways = 1;
    used.fill(0);
    for (let place = 0; place < rules.length; place += 1) {
      const open = [];
      for (let s = 0; s < symbols.length; s += 1) if (allows(place, s)) open.push(s);
      if (!open.length) return 0;
      seed = (seed * 48_271) % 2_147_483_647;
      const chosen = open[seed % open.length];
      allows(place, chosen);
      used[chosen] += 1;
      ways *= open.length;
    }
    return ways;
  }

  const found = count(0);
  if (steps <= MOST_STEPS) return { count: found, exact: true };
  const hits = Array.from({ length: TRIES }, tryOne).filter(Boolean);
  if (hits.length < FEWEST_HITS) return null;
  const mean = hits.reduce((sum, ways) => sum + ways) / TRIES;
  return { count: Number(mean.toPrecision(2)), exact: false };
}

/**
 * An estimate where counting takes too long, and null where that would be a poor one.
 * @param {Rules} rules
 * @param {Clue[]} clues
 */
export function codesLeft(rules, clues) {
  const key = JSON.stringify([rules, clues.map(({ code, a, b }) => [code, a, b])]);
  if (!known.has(key)) known.set(key, search(rules, clues));
  return known.get(key) ?? null;
}
