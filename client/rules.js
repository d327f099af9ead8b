/** @import { Feedback, Problem, Rules } from './net/protocol.js' */
import { fold, significant } from './typing.js';

/** @type {Rules} */
const classic = { length: 4, symbols: 10, repeats: false, leading_zero: true };

/** @type {Record<string, Rules>} The games that have a name, each at its usual length. */
export const PRESETS = {
  classic,
  no_leading_zero: { ...classic, leading_zero: false },
  baseball: { ...classic, length: 3, symbols: 9, from_one: true },
  hit_blow: { ...classic, symbols: 6, from_one: true },
  mastermind: { ...classic, symbols: 6, repeats: true },
  hex: { ...classic, symbols: 16 },
};

/** The preset that the rules are, at whatever length. @param {Rules} rules */
export function variantOf(rules) {
  const keys = /** @type {const} */ (['symbols', 'repeats', 'leading_zero', 'from_one']);
  /** @param {string} name */
  const same = (name) =>
    keys.every((key) => (PRESETS[name][key] ?? false) === (rules[key] ?? false));
  return Object.keys(PRESETS).find(same) ?? 'custom';
}

/** @param {Rules} rules */
export const presetOf = (rules) =>
  PRESETS[variantOf(rules)]?.length === rules.length ? variantOf(rules) : 'custom';

/** @param {Rules} rules */
export const alphabet = (rules) => [
  ...'0123456789ABCDEF'.slice(rules.from_one ? 1 : 0).slice(0, rules.symbols),
];

/**
 * Reads a code as the server would. `at` is the first symbol that no further typing can mend.
 * @param {string} text
 * @param {Rules} rules
 * @returns {{ code: string, problem?: Problem, at?: number }}
 */
export function readCode(text, rules) {
  const typed = significant(text);
  const symbols = typed.map(fold);
  const code = symbols.join('');
  /** @param {string} reason @param {number} [at] @param {string} [symbol] */
  const refuse = (reason, at, symbol) => ({
    code,
    at,
    problem: { code: 'invalid_code', reason, symbol },
  });
  const unknown = symbols.findIndex((symbol) => !alphabet(rules).includes(symbol));
  const repeated = symbols.findIndex((symbol, i) => symbols.indexOf(symbol) < i);
  if (unknown >= 0) return refuse('unknown_symbol', unknown, typed[unknown]);
  if (symbols.length > rules.length) return refuse('wrong_length', rules.length);
  if (repeated >= 0 && !rules.repeats) return refuse('repeated_symbol', repeated, code[repeated]);
  if (code[0] === '0' && !rules.leading_zero) return refuse('leading_zero', 0);
  return symbols.length < rules.length ? refuse('wrong_length') : { code };
}

/**
 * @param {Rules} rules
 * @returns {string}
 */
export function randomCode(rules) {
  const pool = alphabet(rules);
  const code = Array.from(crypto.getRandomValues(new Uint32Array(rules.length)), (random) => {
    const index = random % pool.length;
    return rules.repeats ? pool[index] : pool.splice(index, 1)[0];
  }).join('');
  return readCode(code, rules).problem ? randomCode(rules) : code;
}

/**
 * @param {string} guess
 * @param {string} secret
 * @returns {Feedback}
 */
export function score(guess, secret) {
  const a = [...guess].filter((symbol, i) => symbol === secret[i]).length;
  const unmatched = [...guess].reduce((rest, symbol) => rest.replace(symbol, ''), secret);
  return { a, b: secret.length - unmatched.length - a };
}
