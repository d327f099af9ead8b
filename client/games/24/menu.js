// 24, in menus and lists. See ../game.js for these exports.

import { t } from '../../i18n.js';
import { chips } from '../../views/choices.js';
import { h } from '../../views/dom.js';
import { withStyles } from '../../views/lazy.js';
import { line } from '../../views/words.js';
import { FACTS } from '../facts.js';
import { choose, chosen, gradePicker, gradeText } from '../options.js';

const DEFAULTS = FACTS[24].options;

/** @param {string} action */
export const options = (action) => chosen(action, DEFAULTS);

/** @param {number} highest */
const range = (highest) => t('24.range', { highest });

/** @param {string} action */
export function setup(action) {
  /** @param {'hands' | 'highest'} key @param {number[]} values @param {(value: number) => string} label */
  const picker = (key, values, label) =>
    chips(
      t(`24.option.${key}`),
      values.map((value) => [value, label(value)]),
      options(action)[key],
      (value) => choose(action, { [key]: value }),
    );
  return h(
    'div.stack',
    {},
    gradePicker(action),
    picker('hands', [1, 3, 5, 10, 20], String),
    picker('highest', [10, 13], range),
  );
}

/** @param {typeof DEFAULTS} options */
export const terms = ({ grade, hands, highest }) =>
  line(gradeText(grade), t('24.hands', { count: hands }), highest < 13 && range(highest));

/** @param {number} count */
export const scoreText = (count) => t('24.score', { count });

/** @param {number} score @param {boolean} solved */
export const ending = (score, solved) =>
  t(solved ? 'result.puzzle_solved' : score ? '24.partly' : 'result.puzzle_unsolved');

export const example = '3 3 8 8; 1 5 5 5';

export const load = () => withStyles(import('./race.js'), 'games/24/cards');

export const solver = () => withStyles(import('./solver.js'), 'styles/dock', 'games/24/cards');
