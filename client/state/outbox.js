// The page's side of the kit's outbox: asking things of the shown room, duel or race, and saying
// what did not count.

/** @import { Refused } from '../kit/index.js' */
/** @import { Race, Request, View } from '../net/protocol.js' */
import { padOf, pads, write } from './pad.js';
import { introduce, on, player, post } from './session.js';
import { load, save } from './storage.js';
import { notify, state, update } from './store.js';

/** @typedef {{ room: string, count: number, why: 'late' | 'overtaken' | 'refused' }} Loss */

/** The `refused` event tells of every failure, whichever tab asked. @param {Promise<unknown>} [answer] */
export const unawaited = (answer) => void answer?.catch(() => {});

/** Whether a request of one of these types is on its way to the shown room. @param {string[]} types */
export const waits = (...types) =>
  Boolean(state.room?.waiting.some(({ type }) => types.includes(type)));

/** The props of a button whose request may be on its way. @param {string[]} types */
export const busy = (...types) => ({ 'aria-busy': waits(...types) });

/** Queues a request for the shown room, unless that repeats the last. @param {Request} wanted */
export function request(wanted) {
  if (JSON.stringify(state.room?.waiting.pop()) === JSON.stringify(wanted)) return;
  unawaited(state.room?.request(wanted));
}

export function join() {
  introduce();
  request({ type: 'join', room: state.route.room });
}

export const resign = () => request({ type: 'resign' });

/** Gives the player's seat or lane the name that the server now knows them by, while it still may. */
export function rename() {
  const { view, race, welcome } = state;
  const seats = view && ['waiting', 'secrets'].includes(view.phase) && view.seats;
  const isFixed = race?.phase === 'finished' || race?.renamed || (race?.locked && !race.host);
  const places = seats || (!isFixed && race?.lanes) || [];
  const own = places[(view ?? race)?.you ?? -1];
  const name = welcome?.player.name;
  if (own && own.name !== name) post({ type: 'rename', name });
}

/** The moves that did not count, until the player has taken note. @returns {Loss[]} */
export const losses = () => load('losses', []);

/** @param {string} room @param {Loss[]} instead */
export function clearLoss(room, ...instead) {
  save('losses', [...losses().filter((loss) => loss.room !== room), ...instead]);
  update();
}

/** @param {View | Race} game */
const hasSolved = (game) =>
  game.type === 'race'
    ? game.lanes[game.you ?? -1]?.solved
    : game.guesses.some(({ seat, a }) => seat === game.you && a === game.rules.length);

/** @param {Refused} news */
function refused({ room, requests, error, state: game }) {
  const [first] = requests;
  const isShown = room === state.route.room;
  const moves = requests.flatMap(({ code, moves }) => code ?? moves ?? []);
  if (!moves.length) {
    return notify(error.code === 'room_full' && state.race ? 'race.full' : error);
  }
  // Taps that follow the winning move lose nothing.
  if (game && hasSolved(game)) return;
  if (first.code) write({ draft: padOf(room).draft || first.code }, room);
  const isMistake = ['invalid_move', 'invalid_code', 'not_your_turn'].includes(error.code);
  if (isShown && isMistake) {
    state.screen?.refused?.(moves[0]);
    update({ refusal: error });
    if (moves.length === 1) return;
  }
  const isLate = game?.phase === 'finished' && error.code !== 'stale_turn';
  const why = isLate ? 'late' : isMistake || !game ? 'refused' : 'overtaken';
  clearLoss(room, { room, count: moves.length, why });
}

/** 0.1.0 and 0.2.0 kept a room's waiting moves in its pad. */
function takeOverPads() {
  /** @type {[string, { pending?: { code: string, turn: number }, outbox?: { from: number, moves: string[] } }][]} */
  const all = Object.entries(/** @type {{}} */ (pads()));
  for (const [room, { pending, outbox }] of all) {
    if (pending) {
      unawaited(player.enqueue(room, { type: pending.turn ? 'guess' : 'secret', ...pending }));
    } else if (outbox) {
      const plays = outbox.moves.map((move, i) => ({ from: outbox.from + i, moves: [move] }));
      unawaited(player.enqueue(room, ...plays.map((play) => ({ type: 'play', ...play }))));
    } else continue;
    write(/** @type {{}} */ ({ pending: undefined, outbox: undefined }), room);
  }
}

export function startOutbox() {
  on('outbox', () => update());
  on('refused', refused);
  on('welcome', () => state.room?.isFollowing && rename());
  if (player.token) takeOverPads();
}
