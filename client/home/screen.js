// The home screen. What varies is at the top and the buttons are at the bottom, so that they stay
// in place when the lists arrive.

import { day } from '../days.js';
import { howToPlay } from '../games/codes/lazy.js';
import { feedbackText, notation } from '../games/codes/words.js';
import { FIRST, GAMES } from '../games/list.js';
import { gameName } from '../games/menus.js';
import { t } from '../i18n.js';
import { friends } from '../record/lazy.js';
import { attemptAt, isWithPerson, listOf, refresh, waiting } from '../state/history.js';
import { setupOf } from '../state/setups.js';
import { state } from '../state/store.js';
import { openDialog } from '../views/dialog.js';
import { h } from '../views/dom.js';
import { drawing, icon } from '../views/icons.js';
import { lazy, part } from '../views/lazy.js';
import { heading, link, nameField, spoken, tiles } from '../views/parts.js';
import { actionRow } from './actions.js';
import { rows } from './rows.js';
import { bot, daily, friend } from './ways.js';

const partyOrJoin = lazy(async () => (await import('./party.js')).partyOrJoin, part);

const LOW_SCREEN = matchMedia('(max-height: 39rem)');

/** @param {'large' | 'small'} size */
function hero(size) {
  /** @param {'a' | 'b'} count */
  const meaning = (count) =>
    h('li', {}, t(`how.${count}`, { [count]: t(`notation.${notation()}.${count}`) }));
  return h(
    'div.hero',
    { class: size === 'large' && size },
    tiles(feedbackText({ a: 1, b: 2 }), (i) => (i < 2 ? 'a' : 'b')),
    heading(t('app.tagline')),
    size === 'large' &&
      h('ul.muted', {}, h('li', {}, h('strong', {}, t('app.game'))), meaning('a'), meaning('b')),
  );
}

/** The games that wait for the player or, with none, those under way; and then their friends. */
function lately() {
  const name = waiting().length ? 'waiting' : 'unfinished';
  const games = name === 'waiting' ? waiting() : listOf(name);
  const { finished = [], unfinished = [] } = state.history ?? {};
  const hasFriends = finished.some((game) => isWithPerson(game) && game.opponent);
  // Everything is to fit a phone's screen, however many games wait. An offer is two rows high.
  let spare = LOW_SCREEN.matches ? 2 : 3;
  const shown = games.filter((game) => {
    spare -= 'rematch_offered' in game ? 2 : 1;
    return spare >= 0;
  });
  const count = waiting().length + listOf('unfinished').length;
  const all =
    count > shown.length && link('#games', 'more', `${t('home.more')} (${count})`, icon('next'));
  return h(
    'div.lately',
    { class: games.length > 0 && 'busy' },
    h('div.masthead', {}, hero(games.length || hasFriends ? 'small' : 'large')),
    games.length > 0 &&
      h(
        'section.card.list',
        { class: name },
        h('div.spread', {}, h('h2', {}, t(`home.${name}`)), all),
        rows(shown),
      ),
    finished.length + unfinished.length > 0 && friends(),
  );
}

/** @param {string} game */
function otherGame(game) {
  const isDone = attemptAt(game, day())?.phase === 'finished';
  const done = isDone && h('span.done', {}, icon('check'), spoken(t('races.today.done')));
  const name = h('strong', {}, gameName(game));
  return h('li', {}, link(`#game/${game}`, 'other', drawing(GAMES[game].icon), name, done));
}

export const help = () => howToPlay({ ...setupOf('friend'), mode: 'duel' });

export const opened = refresh;

export function draw() {
  const others = Object.keys(GAMES).filter((game) => game !== FIRST);
  const party = actionRow({
    name: `party-${FIRST}`,
    icon: 'party',
    title: 'home.party',
    start: () => openDialog('home.party', partyOrJoin),
  });
  const today = daily(FIRST);
  const isBegun = attemptAt(FIRST, day());
  return h(
    'main.home',
    { key: 'home' },
    lately(),
    h(
      'div.ways',
      {},
      h('ul.actions', {}, actionRow({ ...friend(), leads: true }), actionRow(bot(FIRST))),
      h('ul.actions.pair', {}, actionRow({ ...today, about: isBegun && today.about }), party),
      link(`#game/${FIRST}`, 'more', t('home.ways'), icon('next')),
      h('ul.sideways', { 'aria-label': t('races.others') }, others.map(otherGame)),
      h('div.me', {}, nameField(), link('#games', 'button', icon('list'), t('home.games'))),
    ),
  );
}
