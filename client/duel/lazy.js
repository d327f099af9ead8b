// The board is apart from the duel's other screens, so that the two can be fetched side by side.

import { withStyles } from '../views/lazy.js';

export const fetchBoard = () =>
  withStyles(import('./board.js'), 'styles/dock', 'games/codes/rows', 'games/codes/entry');
