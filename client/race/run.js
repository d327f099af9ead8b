// The player's lane, as its game is given it.

/** @import { Run } from '../games/game.js' */
import { write } from '../state/pad.js';
import { state } from '../state/store.js';
import { gameOf } from './game.js';
import { askHint, yieldsToMove } from './hints.js';
import { myLane } from './lanes.js';
import { pendingMoves, play } from './outbox.js';

/** @returns {Run | null} While the player has a board to play on. */
export function currentRun() {
  const { race, route, hinting } = state;
  if (race?.phase !== 'playing' || myLane(race)?.done !== false || route.hash === 'screen')
    return null;
  const { raceHint, kept } = state.pad;
  const pending = pendingMoves();
  const moves = race.moves + pending.length;
  const hint = raceHint?.moves === moves ? raceHint : null;
  return {
    race,
    options: race.options,
    board: race.board,
    pending,
    moves,
    play: (move) => (yieldsToMove() ? play(move) : gameOf(race).refused?.(move)),
    kept,
    keep: (kept) => write({ kept }),
    hint: hint?.move,
    why: hint?.why,
    askHint: race.may_hint ? askHint : undefined,
    hinting,
  };
}
