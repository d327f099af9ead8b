/** @import { Race } from '../net/protocol.js' */
import { menuOf } from '../games/menus.js';
import { t } from '../i18n.js';
import { h } from '../views/dom.js';
import { dots } from '../views/parts.js';
import { durationText } from '../views/words.js';
import { gameOf, isReady } from './game.js';
import { isAlone } from './lanes.js';

/** The game's rules, and then those of this kind of race. @param {Race} race */
export function lesson(race) {
  const { kind, options, seconds, lanes, homework } = race;
  const rules = [
    seconds && t(homework ? 'race.how.open' : 'race.how.limit', { time: durationText(seconds) }),
    homework && t('race.homework.clock'),
    kind === 'party' && t('race.how.points'),
    kind === 'daily' && t('daily.how'),
    lanes.some((lane) => lane.ghost) && t('race.how.ghost'),
  ];
  return h(
    'div.group',
    {},
    gameOf(race).help(options, { alone: isAlone(race), hints: Boolean(race.may_hint) }),
    rules.filter(Boolean).map((rule) => h('p', {}, rule)),
  );
}

/**
 * A game's rules where there is no race yet, under the options that are set for a kind of race.
 * @param {string} game
 * @param {'practice' | 'daily' | 'quick'} kind
 */
export function primer(game, kind) {
  if (!isReady(game)) return dots();
  const about = { alone: kind !== 'quick', hints: kind === 'practice' };
  return gameOf({ game }).help(menuOf(game).options(`${kind}-${game}`), about);
}
