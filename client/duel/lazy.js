// The board is apart from the duel's other screens, so that the two can be fetched side by side.

import { withTexts } from '../i18n.js';
import { withStyles } from '../views/lazy.js';

/** @template Module @param {Promise<Module>} module @param {...string} styles */
export const withRows = (module, ...styles) =>
  withStyles(withTexts(module, 'duel'), 'games/codes/rows', 'duel/duel', ...styles);

/** @template Module @param {Promise<Module>} module */
export const withKeypad = (module) => withRows(module, 'styles/dock', 'games/codes/entry');

export const fetchBoard = () => withKeypad(import('./board.js'));
