// The settings of a race that is started from a menu.

import { factsOf } from '../games/list.js';
import { menuOf } from '../games/menus.js';
import { t } from '../i18n.js';
import { setUp, setupOf } from '../state/setups.js';
import { chips, LEVELS, named, select, toggle } from '../views/choices.js';
import { h } from '../views/dom.js';
import { durationText } from '../views/words.js';

const LIMITS = [60, 120, 180, 300, 600, 1800, 3600, 86400];

/** @param {string} game @param {string} kind */
export function setup(game, kind) {
  const action = `${kind}-${game}`;
  const { sit, level, seconds = factsOf(game).seconds } = setupOf(action);
  const limits = [...new Set([...LIMITS, factsOf(game).seconds])].sort((a, b) => a - b);
  const levels = named('level', LEVELS);
  /** @param {Parameters<typeof setUp>[1]} changes */
  const set = (changes) => setUp(action, changes);
  return h(
    'div.stack',
    {},
    menuOf(game).setup?.(action),
    kind === 'party' &&
      select(t('races.seconds'), limits, seconds, (seconds) => set({ seconds }), durationText),
    kind === 'party' && toggle(t('races.sit'), sit, (sit) => set({ sit })),
    kind === 'bot' && chips(t('setup.level'), levels, level, (level) => set({ level })),
    kind === 'quick' && menuOf(game).setup && h('p.muted', {}, t('setup.pairing')),
    kind === 'quick' && chips(t('races.fill'), levels, level, (level) => set({ level })),
  );
}
