// The settings of a race that is started from a menu.

import { factsOf } from '../games/list.js';
import { menuOf } from '../games/menus.js';
import { t } from '../i18n.js';
import { setUp, setupOf } from '../state/setups.js';
import { state, update } from '../state/store.js';
import { chips, LEVELS, named, select, toggle } from '../views/choices.js';
import { h } from '../views/dom.js';
import { VERBATIM } from '../views/parts.js';
import { durationText } from '../views/words.js';
import { ownPuzzles, roundOf } from './round.js';

const LIMITS = [60, 120, 180, 300, 600, 1800, 3600, 86400];
/** From this limit on, the server runs a round as homework. */
const HOMEWORK = 3600;

/** @param {string} game */
function ownPuzzleField(game) {
  const field = h('textarea', {
    ...VERBATIM,
    rows: 3,
    maxlength: 2000,
    placeholder: menuOf(game).example,
    value: ownPuzzles.get(game) ?? '',
    'aria-label': t('races.own'),
    oninput: (event) => ownPuzzles.set(game, event.currentTarget.value) && update(),
  });
  const about = t(state.route.hash === 'screen' ? 'races.own.in_sight' : 'races.own.about');
  /** @param {Element} fold */
  const mounted = (fold) => fold.toggleAttribute('open', Boolean(roundOf(game).puzzle));
  return h(
    'details',
    { key: game, mounted },
    h('summary', {}, t('races.own')),
    h('div.group', {}, h('p.muted', {}, about), field),
  );
}

/** The settings of one round of a party. @param {string} game */
export function roundFields(game) {
  const action = `party-${game}`;
  const { seconds } = roundOf(game);
  const limits = [...new Set([...LIMITS, factsOf(game).seconds])].sort((a, b) => a - b);
  const setLimit = (/** @type {number} */ seconds) => setUp(action, { seconds });
  return h(
    'div.stack',
    {},
    menuOf(game).setup?.(action),
    select(t('races.seconds'), limits, seconds, setLimit, durationText),
    seconds >= HOMEWORK && h('p.muted', {}, t('races.homework')),
    ownPuzzleField(game),
  );
}

/** @param {string} game @param {string} kind */
export function setup(game, kind) {
  const action = `${kind}-${game}`;
  const { sit, level } = setupOf(action);
  const levels = named('level', LEVELS);
  /** @param {Parameters<typeof setUp>[1]} changes */
  const set = (changes) => setUp(action, changes);
  return h(
    'div.stack',
    {},
    kind === 'party' ? roundFields(game) : menuOf(game).setup?.(action),
    kind === 'party' && toggle(t('races.sit'), sit, (sit) => set({ sit })),
    kind === 'bot' && chips(t('setup.level'), levels, level, (level) => set({ level })),
    kind === 'quick' && menuOf(game).setup && h('p.muted', {}, t('setup.pairing')),
    kind === 'quick' && chips(t('races.fill'), levels, level, (level) => set({ level })),
  );
}
