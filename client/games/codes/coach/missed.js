// A position in which only one code was left and the player missed it, offered as a clue puzzle.

/** @import { Reviewed, Rules } from '../../../net/protocol.js' */
import { t } from '../../../i18n.js';
import { alphabet, randomCode } from '../../../rules.js';
import { openRoom } from '../../../state/place.js';
import { state } from '../../../state/store.js';
import { h } from '../../../views/dom.js';
import { button } from '../../../views/parts.js';
import { suitsPuzzles } from '../../clues/rules.js';

/** In one puzzle. */
const MOST_CLUES = 30;

/**
 * The same clues in other symbols, since the player has seen the code by now.
 * @param {Rules} rules
 * @param {Reviewed[]} clues
 */
function disguised(rules, clues) {
  const kept = rules.leading_zero ? '' : '0';
  const shuffled = randomCode({ ...rules, length: rules.symbols, repeats: false });
  const names = kept + shuffled.replace(kept, '');
  const rename = (/** @type {string} */ symbol) => names[alphabet(rules).indexOf(symbol)];
  return clues.map(({ code, a, b }) => `${[...code].map(rename).join('')}=${a}A${b}B`).join(' ');
}

/** @param {Rules} rules @param {Reviewed[]} guesses One player's. */
export function missedAnswer(rules, guesses) {
  const missed = guesses.findIndex(
    ({ before, exact, a, lost }) => before === 1 && exact && a < rules.length && lost !== null,
  );
  if (missed < 1 || missed > MOST_CLUES || !suitsPuzzles(rules)) return null;
  const practise = () => {
    const puzzle = disguised(rules, guesses.slice(0, missed));
    const options = { rules: { from_one: false, ...rules } };
    openRoom('practice', () => ({ type: 'create_race', game: 'clues', puzzle, options, seats: 1 }));
  };
  return h(
    'div.callout.group',
    {},
    h('p', {}, t('review.missed', { turn: missed + 1 })),
    button(t('review.missed.practise'), practise, { 'aria-busy': state.starting === 'practice' }),
  );
}
