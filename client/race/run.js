// The player's lane, as its game is given it.

/** @import { Run } from '../games/game.js' */
/** @import { Race } from '../net/protocol.js' */
import { now } from '../state/clock.js';
import { unawaited, waits } from '../state/outbox.js';
import { write } from '../state/pad.js';
import { state } from '../state/store.js';
import { gameOf } from './game.js';
import { askHint, yieldsToMove } from './hints.js';
import { myLane } from './lanes.js';

/** @param {Race} race @param {string} move */
function play(race, move) {
  if (halt()) return;
  if (yieldsToMove()) unawaited(state.room?.play?.(move));
  else gameOf(race).refused?.(move);
}

/** Why a lane that the server still has in play takes no move, as the key of a text. */
export function halt() {
  if (state.paused) return 'race.paused';
  if (waits('resign')) return 'race.giving_up';
  return state.clockEnds !== null && state.clockEnds <= now() ? 'race.time_up' : '';
}

export const isRacing = () =>
  state.race?.phase === 'playing' &&
  myLane(state.race)?.done === false &&
  Boolean(state.race.board) &&
  state.route.hash !== 'screen';

/** @returns {Run | null} While the player has a board to play on. */
export function currentRun() {
  const { race, room, hinting } = state;
  if (!race || !room || !isRacing() || halt()) return null;
  const { raceHint, kept } = state.pad;
  const { pending } = room;
  const moves = race.moves + pending.length;
  const hint = raceHint?.moves === moves ? raceHint : null;
  return {
    race,
    options: race.options,
    board: race.board,
    pending,
    moves,
    play: (move) => play(race, move),
    latest: currentRun,
    kept,
    keep: (kept) => write({ kept }),
    hint: hint?.move,
    why: hint?.why,
    askHint: race.may_hint ? askHint : undefined,
    hinting,
  };
}
