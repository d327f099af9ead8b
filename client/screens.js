// Every screen. Each is fetched when it is first opened.

/** @import { Pages, Rooms } from './state/screen.js' */
import { fetchBoard } from './duel/lazy.js';
import { FIRST, GAMES, gameOrFirst } from './games/list.js';
import { loadMenu } from './games/menus.js';
import { withTexts } from './i18n.js';
import { hasAnswered } from './net/socket.js';
import { onOnline } from './state/session.js';
import { state } from './state/store.js';
import { withStyles } from './views/lazy.js';

const NAMES = ['races', ...Object.keys(GAMES).map((game) => `games/${game}/tile`)];

/** @template Module @param {Promise<Module>} module */
const listing = (module) => withTexts(withStyles(module, 'home/home'), ...NAMES);

/** @template Module @param {Promise<Module>} module */
const racing = (module) =>
  withTexts(
    withStyles(module, 'styles/room', 'styles/dock', 'styles/end', 'race/race'),
    ...NAMES,
    'race',
    'dare',
  );

/** @template Module @param {Promise<Module>} module @param {string} game */
const withMenu = async (module, game) =>
  (await Promise.all([module, loadMenu(gameOrFirst(game))]))[0];

/**
 * A screen that, once it is there, fetches the one that a tap most likely leads to.
 * @template Module @param {() => Promise<unknown>} next @param {Promise<Module>} screen
 */
async function leadingTo(next, screen) {
  const loaded = await screen;
  if (Reflect.get(navigator, 'connection')?.saveData) return loaded;
  // A browser remembers a failed import, so none is tried without the server.
  const fetchNext = () => setTimeout(() => next().catch(() => {}));
  if (state.link === 'online' || hasAnswered()) fetchNext();
  else onOnline(fetchNext);
  return loaded;
}

const duel = () => withStyles(import('./duel/screen.js'), 'styles/room');
const duelBoard = () => Promise.all([duel(), fetchBoard()]);

/** @param {string} game */
const raceOf = (game) =>
  Promise.all([
    racing(import('./race/screen.js')),
    loadMenu(gameOrFirst(game)).then((menu) => menu.load()),
  ]);

const games = () =>
  withTexts(withStyles(listing(import('./home/games.js')), 'record/record'), 'record');

/** @type {Rooms} */
export const ROOMS = {
  room: { load: duel },
  race: {
    load: () => racing(import('./race/screen.js')),
    lasting: ['screen', 'watch'],
    staying: ['result', 'answer'],
  },
};

/** @type {Pages} */
export const PAGES = {
  device: () => withStyles(withTexts(import('./device/screen.js'), 'device'), 'device/device'),
  me: () => withTexts(import('./device/change.js'), 'device'),
  '': () => leadingTo(duelBoard, withMenu(listing(import('./home/screen.js')), FIRST)),
  games,
  record: games,
  game: (game) => leadingTo(() => raceOf(game), withMenu(listing(import('./home/game.js')), game)),
  daily: () => racing(import('./race/daily/screen.js')),
  race: (game) => withMenu(racing(import('./race/quick.js')), game),
  privacy: () => withTexts(import('./views/privacy.js'), 'push'),
  queue: () => import('./duel/quick.js'),
  async solver(game) {
    const { solver } = await withTexts(loadMenu(gameOrFirst(game)), ...NAMES, 'reading');
    return solver ? solver() : PAGES.game(game);
  },
};
