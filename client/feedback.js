// Feedback as people write it, for the solver.

/** @import { Feedback, Rules } from './net/protocol.js' */
import { fold, significant } from './typing.js';

/**
 * Each notation's words for `a` and for `b`. All four use B, so the other word decides.
 * @type {Record<string, [RegExp, RegExp]>}
 */
const WORDS = {
  ab: [/^A$/, /^B$/],
  strikes: [/^(S|STRIKES?|好球)$/, /^(B|BALLS?|[壞坏]球)$/],
  hits: [/^(H|HITS?)$/, /^(B|BLOWS?)$/],
  bulls: [/^(B|BULLS?|公牛)$/, /^(C|COWS?|母牛)$/],
};

/**
 * @param {string} text
 * @param {string} notation What a lone B means.
 * @returns {Feedback | 'unreadable' | 'mixed'}
 */
export function readFeedback(text, notation) {
  const spaced = [...text].map((typed) => (significant(typed).length ? fold(typed) : ' ')).join('');
  const tokens = spaced.match(/\d+|[^\d ]+/g) ?? [];
  const shape = tokens.map((token) => (/\d/.test(token) ? 'n' : 'w')).join('');
  const counts = tokens.filter((_, i) => shape[i] === 'n').map(Number);
  const words = tokens.filter((_, i) => shape[i] === 'w');

  if (shape === 'nn') return { a: counts[0], b: counts[1] };
  if (shape === 'n' && tokens[0]?.length === 2) {
    return { a: Math.floor(counts[0] / 10), b: counts[0] % 10 };
  }
  if (!/^((nw){1,2}|(wn){1,2})$/.test(shape)) return 'unreadable';

  const notations = [WORDS[notation], ...Object.values(WORDS)];
  for (const patterns of notations) {
    const [a, b] = patterns.map((pattern) => words.findIndex((word) => pattern.test(word)));
    const named = Number(a >= 0) + Number(b >= 0);
    if (named === words.length) return { a: counts[a] ?? 0, b: counts[b] ?? 0 };
  }
  const known = words.every((word) => notations.flat().some((pattern) => pattern.test(word)));
  return known ? 'mixed' : 'unreadable';
}

/**
 * Whether some guess gets this answer from some secret. The twin of `Rules::check_feedback`.
 * @param {Feedback} feedback
 * @param {Rules} rules
 */
export function isPossible({ a, b }, { length, symbols, repeats, leading_zero }) {
  if (a + b > length || (a + 1 === length && b === 1)) return false;
  if (!repeats && a + b + symbols < 2 * length) return false;
  return symbols > 2 || (b % 2 === 0 && (leading_zero || a > 0));
}
