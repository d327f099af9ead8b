// Clue puzzles, in menus and lists. See ../game.js for these exports.

/** @import { Rules } from '../../net/protocol.js' */
import { t } from '../../i18n.js';
import { PRESETS } from '../../rules.js';
import { setupOf } from '../../state/setups.js';
import { chips } from '../../views/choices.js';
import { h } from '../../views/dom.js';
import { withStyles } from '../../views/lazy.js';
import { line } from '../../views/words.js';
import { setupForm } from '../codes/lazy.js';
import { rulesName } from '../codes/words.js';
import { FACTS } from '../facts.js';
import { choose, chosen, gradePicker, gradeText } from '../options.js';
import { suitsPuzzles } from './rules.js';

const DEFAULTS = FACTS.clues.options;

/** @param {string} action */
export function options(action) {
  const { rules } = setupOf(action);
  return { ...chosen(action, DEFAULTS), rules: suitsPuzzles(rules) ? rules : PRESETS.classic };
}

/** @param {string} action */
export function setup(action) {
  const { puzzles } = options(action);
  return h(
    'div.stack',
    {},
    gradePicker(action),
    chips(
      t('clues.option.puzzles'),
      [1, 3, 5, 10].map((count) => [count, String(count)]),
      puzzles,
      (puzzles) => choose(action, { puzzles }),
    ),
    setupForm(action, ['rules']),
    !suitsPuzzles(setupOf(action).rules) && h('p.muted', {}, t('clues.too_large')),
  );
}

/** @param {typeof DEFAULTS & { rules: Rules }} options */
export const terms = ({ grade, puzzles, rules }) =>
  line(gradeText(grade), t('clues.puzzles', { count: puzzles }), rulesName(rules));

/** @param {number} count */
export const scoreText = (count) => t('clues.score', { count });

/** @param {number} score @param {boolean} solved */
export const ending = (score, solved) =>
  t(solved ? 'result.puzzle_solved' : score ? 'clues.partly' : 'result.puzzle_unsolved');

export const example = '682=1A0B 614=0A1B 206=0A2B 738=0A0B 780=0A1B';

export const load = () =>
  withStyles(import('./race.js'), 'games/codes/rows', 'games/codes/entry', 'games/clues/clues');

export const solver = () =>
  withStyles(import('./own.js'), 'games/codes/rows', 'games/codes/coach/coach');
