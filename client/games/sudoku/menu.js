// Sudoku in menus and lists. See ../game.js for these exports.

import { t } from '../../i18n.js';
import { withStyles } from '../../views/lazy.js';
import { FACTS } from '../facts.js';
import { chosen, gradePicker, gradeText } from '../options.js';

/** @param {string} action */
export const options = (action) => chosen(action, FACTS.sudoku.options);

export const setup = gradePicker;

/** @param {{ grade: string }} options */
export const terms = ({ grade }) => gradeText(grade);

/**
 * During play a score counts the cells that are filled, and at the finish those that are right.
 * @param {number} count @param {boolean} [solved] @param {boolean} [inPlay]
 */
export const scoreText = (count, solved, inPlay) =>
  solved ? '' : t(inPlay ? 'sudoku.filled' : 'sudoku.right', { count });

export const example =
  '..7..3..9.......8..63.7..4.4.9..7.....89.13.....8..9.4.9..3.41..8.......2..5..8..';

export const load = () => withStyles(import('./race.js'), 'games/sudoku/sudoku');

export const solver = () => withStyles(import('./solver.js'), 'styles/dock', 'games/sudoku/sudoku');
