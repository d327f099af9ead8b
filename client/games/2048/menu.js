// 2048 in menus and lists. See ../game.js for these exports.

import { language, t } from '../../i18n.js';
import { withStyles } from '../../views/lazy.js';

export const options = () => ({});

export const terms = () => '';

/** @param {number} score */
export const scoreText = (score) =>
  t('2048.points', { count: score, points: score.toLocaleString(language) });

export const ending = () => t('game.2048.over');

export const example = '2 2 0 0 / 0 4 0 0 / 0 0 0 0 / 0 0 0 0';

export const load = () => withStyles(import('./race.js'), 'games/2048/board');
