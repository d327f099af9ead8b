// The latest rooms and the lists of games as they were last seen, to show and play on while the
// server cannot be reached.

/** @import { Race, View } from '../net/protocol.js' */
/** @import { Lists } from '../state/store.js' */
import { load, save, store } from '../state/storage.js';

/** @typedef {{ game: View | Race, told: number, seen: number }} Saved Its clocks are as of `told`. */

const PREFIX = 'saved:';
const KEPT = 20;

/** @param {string} key @returns {Saved | null} */
const read = (key) => load(key, null);

/** Only some messages bring new clocks. @param {View | Race} game */
const clocksOf = (game) =>
  `${game.remaining_ms} ${game.type === 'race' ? game.elapsed_ms : game.guesses.length}`;

/** @param {View | Race} game As the server has just told it. */
export function saveRoom(game) {
  const [before, seen] = [read(PREFIX + game.room), Date.now()];
  const told = before && clocksOf(before.game) === clocksOf(game) ? before.told : seen;
  save(PREFIX + game.room, { game, told, seen });
  if (before) return;
  const age = (/** @type {string} */ key) => seen - (read(key)?.seen ?? 0);
  const keys = store.keys().filter((key) => key.startsWith(PREFIX));
  for (const key of keys.sort((one, other) => age(one) - age(other)).slice(KEPT)) store.delete(key);
}

/** With its clocks moved on to now. @param {string} code @returns {View | Race | undefined} */
export function savedRoom(code) {
  const saved = read(PREFIX + code);
  if (!saved || saved.game.phase === 'finished') return saved?.game;
  const { game, told, seen } = saved;
  const stood = game.type === 'race' && game.pauses;
  const passed = Math.max((stood ? seen : Date.now()) - told, 0);
  const remaining_ms = game.remaining_ms && Math.max(game.remaining_ms - passed, 0);
  if (game.type === 'room') return { ...game, remaining_ms };
  const elapsed_ms = game.elapsed_ms === null ? null : game.elapsed_ms + passed;
  return { ...game, remaining_ms, elapsed_ms };
}

/** Their clocks are left out, since the other player may have moved by then. @param {Lists} lists */
export function saveLists({ unfinished, finished, races }) {
  /** @template {{}} Game @param {Game[]} games */
  const first = (games) => games.slice(0, KEPT).map((game) => ({ ...game, clockEnds: undefined }));
  save('lists', { unfinished: first(unfinished), finished: first(finished), races: first(races) });
}

/** @returns {Lists | null} */
export function savedLists() {
  const lists = load('lists', /** @type {Lists | null} */ (null));
  return lists && { ...lists, more: {} };
}
