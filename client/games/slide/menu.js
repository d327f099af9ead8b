// The sliding puzzle in menus and lists. See ../game.js for these exports.

import { t } from '../../i18n.js';
import { chips } from '../../views/choices.js';
import { withStyles } from '../../views/lazy.js';
import { FACTS } from '../facts.js';
import { choose, chosen } from '../options.js';

export const SIZES = [3, 4, 5];

/** @param {string} action */
export const options = (action) => chosen(action, FACTS.slide.options);

/** @param {{ size: number }} options */
export const terms = ({ size }) => `${size}×${size}`;

/** @param {number} size @param {(size: number) => void} pick */
export function sizePicker(size, pick) {
  /** @type {[number, string][]} */
  const sizes = SIZES.map((size) => [size, terms({ size })]);
  return chips(t('slide.size'), sizes, size, pick);
}

/** @param {string} action */
export const setup = (action) =>
  sizePicker(options(action).size, (size) => choose(action, { size }));

/** @param {number} count @param {boolean} [solved] */
export const scoreText = (count, solved) => (solved ? '' : t('slide.in_place', { count }));

export const example = '1 2 3 / 4 0 6 / 7 5 8';

export const load = () => withStyles(import('./race.js'), 'games/slide/slide');

export const solver = () => withStyles(import('./solver.js'), 'styles/dock', 'games/slide/slide');
