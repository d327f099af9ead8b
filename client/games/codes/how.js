/** @import { Rules } from '../../net/protocol.js' */
import { t } from '../../i18n.js';
import { alphabet, score } from '../../rules.js';
import { h } from '../../views/dom.js';
import { tiles } from '../../views/parts.js';
import { durationText } from '../../views/words.js';
import { badges } from './parts.js';
import { feedbackText, notation, rulesText } from './words.js';

/**
 * @typedef {object} Lesson
 * @property {string} mode Who guesses what: the text `how.goal.MODE` says.
 * @property {Rules} rules
 * @property {boolean} [equalTurns] In a duel.
 * @property {boolean} [together]
 * @property {number | null} [clock]
 * @property {boolean} [keypad] Whether to explain the keypad and its keys.
 * @property {boolean} [hints]
 */

/**
 * A secret, and a guess with as many sorts of symbol as the rules have room for: in place,
 * misplaced and absent.
 * @param {Rules} rules
 */
function example(rules) {
  const { length, symbols } = rules;
  const at = (/** @type {number} */ i) => alphabet(rules)[(i + 1) % symbols];
  const secret = Array.from({ length }, (_, i) => at(i));
  const guess = [...secret];
  if (length > 2) guess.splice(1, 2, secret[2], secret[1]);
  if (symbols > length || rules.repeats) guess[length - 1] = at(length);
  return [secret.join(''), guess.join('')];
}

/**
 * Tiles coloured by how each symbol of `code` fares in `other`, none of which is matched twice.
 * @param {string} code
 * @param {string} other
 */
function marked(code, other) {
  const spare = [...other].filter((symbol, i) => symbol !== code[i]);
  return tiles(code, (i) => {
    if (code[i] === other[i]) return 'a';
    const match = spare.indexOf(code[i]);
    return match >= 0 && spare.splice(match, 1) ? 'b' : '';
  });
}

/** @param {Lesson} lesson */
export function howToPlay({ mode, rules, equalTurns, together, clock, keypad, hints }) {
  const [a, b] = ['a', 'b'].map((count) => t(`notation.${notation()}.${count}`));
  const [secret, guess] = example(rules);
  const cracked = t('how.cracked', { feedback: feedbackText({ a: rules.length, b: 0 }) });
  const ending = together ? 'how.together' : equalTurns ? 'how.last_chance' : 'how.sudden';
  const keys = [t('how.notes'), hints && t('how.hints')];
  return h(
    'div.how',
    {},
    h('p', {}, t('how.code', { rules: rulesText(rules) })),
    h('p', {}, t(`how.goal.${together ? 'together' : mode}`)),
    h('p.a', {}, t('how.a', { a })),
    h('p.b', {}, t('how.b', { b })),
    h(
      'div.example',
      { class: rules.length > 5 && 'long' },
      h('span.muted', {}, t('how.example.secret')),
      marked(secret, guess),
      h('span', {}),
      h('span.muted', {}, t('how.example.guess')),
      marked(guess, secret),
      badges(score(guess, secret)),
    ),
    h('p', {}, cracked, mode === 'duel' && ` ${t(ending)}`),
    clock ? h('p', {}, t('how.clock', { time: durationText(clock) })) : null,
    keypad && h('p.muted', {}, keys.filter(Boolean).join(' ')),
  );
}
