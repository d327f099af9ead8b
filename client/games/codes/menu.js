// Bulls and Cows as a race, in menus and lists. See ../game.js for these exports.

/** @import { Rules } from '../../net/protocol.js' */
import { t, withTexts } from '../../i18n.js';
import { setupOf } from '../../state/setups.js';
import { withStyles } from '../../views/lazy.js';
import { setupForm } from './lazy.js';
import { rulesName } from './words.js';

/** @param {string} action */
export const options = (action) => ({ rules: setupOf(action).rules });

/** @param {string} action */
export const setup = (action) => setupForm(action, ['rules']);

/** @param {{ rules: Rules }} options */
export const terms = ({ rules }) => rulesName(rules);

/** @param {number} count */
export const scoreText = (count) => t('count.guesses', { count });

export const example = '0427';

export const load = () => withStyles(import('./race.js'), 'games/codes/rows', 'games/codes/entry');

export async function solver() {
  const texts = withTexts(import('./solver/screen.js'), 'solver');
  const screen = await withStyles(texts, 'games/codes/rows', 'games/codes/solver/solver');
  await screen.loadWords();
  return screen;
}
