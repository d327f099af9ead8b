// One game's own page, at #game/GAME: every way to play it.

/** @import { Rules } from '../net/protocol.js' */
/** @import { Action } from './actions.js' */
import { rulesName } from '../games/codes/words.js';
import { FIRST, GAMES, gameOrFirst } from '../games/list.js';
import { gameName, menuOf } from '../games/menus.js';
import { t } from '../i18n.js';
import { primer } from '../race/help.js';
import { listOf, refresh } from '../state/history.js';
import { go } from '../state/router.js';
import { load } from '../state/storage.js';
import { state } from '../state/store.js';
import { h } from '../views/dom.js';
import { drawing } from '../views/icons.js';
import { card, heading, link } from '../views/parts.js';
import { actionRow } from './actions.js';
import { rows } from './rows.js';
import { bot, daily, party, practice, quick } from './ways.js';

const shown = () => gameOrFirst(state.route.hash.split('/')[1]);

/** @param {string} game @returns {Action} */
function solver(game) {
  const action = /** @type {const} */ ({ name: 'solver', icon: 'solver' });
  const about = t(`${game}.solver`);
  if (game !== FIRST) {
    return { ...action, title: 'races.solver', about, start: () => go(`#solver/${game}`) };
  }
  /** @type {{ rules?: Rules, clues?: { a: number }[] }} */
  const { rules, clues = [] } = load('solver', {});
  const goesOn = rules && clues.length > 0 && clues.every((clue) => clue.a < rules.length);
  return {
    ...action,
    title: 'mode.solver.short',
    about: goesOn ? t('mode.solver.resume', { turn: clues.length + 1 }) : about,
    terms: goesOn ? rulesName(rules) : '',
    start: () => go(goesOn ? '#solver' : '#solver/new'),
  };
}

/** @param {string} game @returns {Action[]} */
function actions(game) {
  const [menu, today] = [menuOf(game), daily(game)];
  const terms = menu.terms(menu.options(today.name));
  return [
    { ...practice(game), leads: true },
    { ...today, terms, page: [`#daily/${game}`, t('races.past_days')] },
    bot(game),
    quick(game),
    party(game),
    ...(menu.solver ? [solver(game)] : []),
  ];
}

export const opened = refresh;

export const help = () => primer(shown(), 'practice');

export function draw() {
  const game = shown();
  const going = listOf('unfinished').filter((row) => 'game' in row && row.game === game);
  return h(
    'main.game-page',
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
      h('ul.actions', {}, actions(game).map(actionRow)),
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
