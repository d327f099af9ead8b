import { withTexts } from '../../i18n.js';
import { lazy, part, withStyles } from '../../views/lazy.js';

export const howToPlay = lazy(
  async () => (await withStyles(import('./how.js'), 'games/codes/how')).howToPlay,
  part,
);

export const setupForm = lazy(
  async () =>
    (await withStyles(withTexts(import('./setup.js'), 'setup'), 'games/codes/setup')).setup,
  part,
);
