// The player's games, which the server keeps up to date wherever the player is.

/** @import { History, RaceSummary, Summary } from '../net/protocol.js' */
/** @import { Listed } from './store.js' */
import { retryMs } from '../kit/bullpen.js';
import { savedLists, saveLists } from '../offline/rooms.js';
import { chime } from './alerts.js';
import { now } from './clock.js';
import { padOf } from './pad.js';
import { on, onOnline, onRefusal, post } from './session.js';
import { load, save } from './storage.js';
import { notify, state, update } from './store.js';

/** @typedef {'unfinished' | 'finished' | 'races'} List */

const OFFSET = { unfinished: 'unfinished_offset', finished: 'offset', races: 'race_offset' };
const LISTS = /** @type {List[]} */ (Object.keys(OFFSET));
/** How many pages of races are searched for a daily puzzle. */
const SEARCHED = 15;

/** How many pages of each list to hold. Any unfinished game may be one that waits. */
const wanted = { unfinished: 5, finished: 1, races: 1 };
let held = { unfinished: 0, finished: 0, races: 0 };
/** @type {Record<List, number | undefined>} */
const next = { unfinished: undefined, finished: undefined, races: undefined };
/** @type {Map<string, Listed>} */
let games = new Map();
/** @type {Map<string, RaceSummary>} */
let races = new Map();
/** @type {(List | 'all')[]} The requests that have no answer yet. */
let asked = [];
/** @type {(Summary | RaceSummary)[]} Changes that an answer on its way may be older than. */
let news = [];
/** Races are wanted back to the first time, and held back to the second. */
let [since, reached] = [Infinity, Infinity];

/** @returns {string[]} */
const unseen = () => load('unseen', []);

export function startHistory() {
  onOnline(() => {
    asked = [];
    ask('all');
  });
  on('history', listed);
  on('offline', () => state.history || update({ history: savedLists() }));
  // To the server, sending a waiting move is following the game, and so seeing how it ends.
  on('delivered', (game) => {
    const { room, phase } = game;
    const hasDeclined = game.type === 'room' && game.seats[game.you ?? 0]?.declined;
    if (phase !== 'finished' || hasDeclined || room === state.route.room) return;
    save('unseen', [...unseen(), room]);
    update();
  });
  /** @param {{ room: string }} game */
  const seen = ({ room }) =>
    unseen().includes(room) &&
    save(
      'unseen',
      unseen().filter((other) => other !== room),
    );
  on('room', seen);
  on('race', seen);
  on('history_changed', ({ type: _, game, race, ...others }) => {
    if (game) changed(game);
    else if (race) noted(race);
    else if (!Object.keys(others).length) ask('all');
  });
  onRefusal('history', (problem) => {
    asked.shift();
    const wait = retryMs(problem);
    if (wait === null) notify(problem);
    else setTimeout(() => ask('all'), wait);
  });
}

/** Reads the lists anew, since their clocks and their pages may be out of date. */
export function refresh() {
  since = Infinity;
  if (state.link === 'online') ask('all');
}

/** @param {List} list */
export function showMore(list) {
  wanted[list] = held[list] + 1;
  if (state.link === 'online') settle();
  else notify({ code: 'network' });
}

/** @param {Summary} game */
export const isWithPerson = (game) =>
  ['friend', 'stranger'].includes(game.kind) && (!game.bot || Boolean(game.stand_in));

/** Whether a game against people ended behind the player's back. @param {Summary | RaceSummary} game */
const isNews = (game) =>
  (game.unseen || unseen().includes(game.room)) &&
  ('game' in game ? ['party', 'stranger'].includes(game.kind) : isWithPerson(game));

/** The games that wait for the player's move: first those in which a person waits too. */
export function toMove() {
  const { unfinished = [], finished = [] } = state.history ?? {};
  const all = [...unfinished, ...finished].filter((game) => game.your_move);
  return [...all.filter(isWithPerson), ...all.filter((game) => !isWithPerson(game))];
}

/** Those, with the results that the player has not seen ahead of the games against bots. */
export function waiting() {
  const { finished = [], races = [] } = state.history ?? {};
  const [moves, news] = [toMove(), [...finished, ...races].filter(isNews)];
  return [...new Set([...moves.filter(isWithPerson), ...news, ...moves])];
}

/** Practice that was only looked at is not worth a row, unless it has notes or is the latest race. @param {RaceSummary} race @param {number} age */
const isBegun = (race, age) => !race.untouched || !age || padOf(race.room).kept;

/** @param {{ created: number }} one @param {{ created: number }} other */
const newestFirst = (one, other) => other.created - one.created;

/**
 * The duels and races of a list, but for those that wait for the player.
 * @param {'unfinished' | 'finished'} list
 */
export function listOf(list) {
  const { [list]: duels = [], races = [] } = state.history ?? {};
  return [
    ...races
      .filter(isBegun)
      .filter((race) => (race.phase === 'finished') === (list === 'finished')),
    ...duels.filter((game) => !game.your_move),
  ]
    .filter((game) => !isNews(game))
    .sort(newestFirst);
}

/**
 * The player's attempt at a daily puzzle. Older pages that may hold it are fetched.
 * @param {string} game
 * @param {string} date
 */
export function attemptAt(game, date) {
  // A date begins first at UTC+14.
  const earliest = Date.parse(date) / 1000 - 14 * 3600;
  if (earliest < since) {
    since = earliest;
    // Offline, the lists on show are the saved ones, and no page is held.
    if (state.history && state.link === 'online') settle();
  }
  return state.history?.races.find((race) => race.game === game && race.daily === date);
}

/** @param {List | 'all'} list */
function ask(list) {
  asked.push(list);
  const page = list === 'all' ? { live: true } : { [OFFSET[list]]: next[list] };
  post({ type: 'history', id: 'history', ...page });
}

/** @param {Summary | RaceSummary} game */
function put(game) {
  if (game.seq < ((games.get(game.room) ?? races.get(game.room))?.seq ?? 0)) return;
  if ('game' in game) races.set(game.room, game);
  else games.set(game.room, { ...game, clockEnds: game.remaining_ms && now() + game.remaining_ms });
}

/** @param {History} page */
function listed(page) {
  const list = asked.shift() ?? 'all';
  if (list === 'all') {
    [games, races, held] = [new Map(), new Map(), { unfinished: 1, finished: 1, races: 1 }];
    reached = Infinity;
  } else held[list] += 1;
  for (const each of list === 'all' ? LISTS : [list]) {
    next[each] = page[/** @type {'next_offset'} */ (`next_${OFFSET[each]}`)];
  }
  for (const games of [page.unfinished, page.finished, page.waiting, page.races])
    games?.forEach(put);
  for (const race of page.races ?? []) reached = race.created;
  settle();
}

/** @param {Summary} game */
function changed(game) {
  const before = games.get(game.room);
  // A row that is new and on the screen is the player's own doing.
  const unseen = before ? game.seq > before.seq : game.room !== state.route.room;
  if (unseen && game.your_move && !before?.your_move && isWithPerson(game)) chime();
  noted(game);
}

/** @param {Summary | RaceSummary} game */
function noted(game) {
  news.push(game);
  settle();
}

/** Asks for the next page that is wanted or, with all of them here, shows the lists. */
function settle() {
  if (asked.length) return;
  for (const list of LISTS) {
    const pages = Math.max(wanted[list], list === 'races' && reached > since ? SEARCHED : 0);
    if (held[list] < pages && next[list] !== undefined) return ask(list);
  }
  news.forEach(put);
  news = [];
  const all = [...games.values()].sort(newestFirst);
  const history = {
    unfinished: all.filter((game) => game.phase !== 'finished'),
    finished: all.filter((game) => game.phase === 'finished'),
    races: [...races.values()].sort(newestFirst),
    more: Object.fromEntries(LISTS.map((list) => [list, next[list] !== undefined])),
  };
  saveLists(history);
  update({ history });
}
