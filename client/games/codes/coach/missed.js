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
 * @param {string} puzzle
 */
function disguised(rules, puzzle) {
  const kept = rules.leading_zero ? '' : '0';
  const shuffled = randomCode({ ...rules, length: rules.symbols, repeats: false });
  const names = kept + shuffled.replace(kept, '');
  return puzzle.replace(/\w(?=\w*=)/g, (symbol) => names[alphabet(rules).indexOf(symbol)]);
}

/** @param {Rules} rules @param {string[]} puzzles */
export function practise(rules, puzzles) {
  const puzzle = puzzles.map((it) => disguised(rules, it)).join(';\n');
  const options = { rules: { from_one: false, ...rules } };
  openRoom('practice', () => ({ type: 'create_race', game: 'clues', puzzle, options, seats: 1 }));
}

/** @param {Rules} rules @param {Reviewed[]} guesses One player's. */
export function missedAnswer(rules, guesses) {
  const missed = guesses.findIndex(
    ({ before, exact, a, lost }) => before === 1 && exact && a < rules.length && lost !== null,
  );
  if (missed < 1 || missed > MOST_CLUES || !suitsPuzzles(rules)) return null;
  const clues = guesses.slice(0, missed).map(({ code, a, b }) => `${code}=${a}A${b}B`);
  const start = () => practise(rules, [clues.join(' ')]);
  return h(
    'div.callout.group',
    {},
    h('p', {}, t('review.missed', { turn: missed + 1 })),
    button(t('review.missed.practise'), start, { 'aria-busy': state.starting === 'practice' }),
  );
}
