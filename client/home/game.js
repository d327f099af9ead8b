// One game's own page, at #game/GAME: every way to play it.

/** @import { Action } from './actions.js' */
import { FIRST, GAMES, gameOrFirst } from '../games/list.js';
import { gameName, menuOf } from '../games/menus.js';
import { t } from '../i18n.js';
import { primer } from '../race/help.js';
import { listOf, refresh } from '../state/history.js';
import { go } from '../state/router.js';
import { setupOf } from '../state/setups.js';
import { state } from '../state/store.js';
import { h } from '../views/dom.js';
import { drawing } from '../views/icons.js';
import { card, heading, link } from '../views/parts.js';
import { botName, durationText, line } from '../views/words.js';
import { actionList } from './actions.js';
import { action, create, daily, party } from './races.js';
import { rows } from './rows.js';

const shown = () => gameOrFirst(state.route.hash.split('/')[1]);

/** @param {string} game @returns {Action} */
const solver = (game) => ({
  name: 'solver',
  icon: 'solver',
  title: t(game === FIRST ? 'mode.solver.short' : 'races.solver'),
  about: t(`${game}.solver`),
  terms: '',
  start: () => go(`#solver/${game}`),
});

/** @param {string} game @returns {Action[]} */
function actions(game) {
  const menu = menuOf(game);
  const level = () => setupOf(`bot-${game}`).level;
  /** @param {string} name */
  const practise = (name) => create(game, name, { seats: 1 });
  /** @param {string} name */
  const raceBot = (name) => create(game, name, { seats: 2, bots: [level()] });
  const today = daily(game);
  const terms = line(menu.terms(menu.options(today.name)), today.terms);
  return [
    { ...action(game, 'practice', 'hint', practise, [t('rules.no_clock')]), wide: true },
    { ...today, terms },
    party(game),
    action(game, 'bot', 'bot', raceBot, [botName(level())]),
    action(game, 'quick', 'stranger', () => go(`#race/${game}`), [durationText(menu.seconds)]),
    ...(menu.solver ? [solver(game)] : []),
  ];
}

export const opened = refresh;

export const help = () => primer(shown(), 'practice');

export function draw() {
  const game = shown();
  const going = listOf('unfinished').filter((row) => 'game' in row && row.game === game);
  return h(
    'main.home',
    { key: game },
    h(
      'div.stack',
      {},
      h(
        'div.hero',
        {},
        drawing(GAMES[game].icon),
        h('div', {}, heading(gameName(game)), h('p.muted', {}, t(`${game}.about`))),
      ),
      actionList(actions(game)),
    ),
    h(
      'div.stack',
      {},
      going.length > 0 &&
        h('section.card.list', {}, h('h2', {}, t('home.unfinished')), rows(going)),
      card(t('how.title'), help()),
      link('', 'button quiet', t('action.home')),
    ),
  );
}
