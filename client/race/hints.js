// A hint, from the tap until it has come. It is for the board after every move made so far.

/** @import { RaceHint } from '../net/protocol.js' */
import { write } from '../state/pad.js';
import { on, onRefusal, post } from '../state/session.js';
import { notify, state, update } from '../state/store.js';

/** Whether the server has been asked, on this connection. */
let sent = false;

export function askHint() {
  if (state.hinting) return;
  if (state.link !== 'online') return notify({ code: 'network' });
  update({ hinting: true });
  sendHint(true);
}

/**
 * Called before each move. A hint marks the game as helped, so one that is on its way holds the
 * move back until it has shown. One that the server has not been asked for is given up instead.
 */
export function yieldsToMove() {
  if (state.hinting && sent && state.link === 'online') return false;
  update({ hinting: false });
  return true;
}

/**
 * Asks for the hint that is wanted, once the server has all the moves.
 * @param {boolean} [anew] Whether an earlier request no longer counts.
 */
export function sendHint(anew) {
  if (anew) sent = false;
  if (!state.hinting || sent || !state.room?.isFollowing || state.room.waiting.length) return;
  sent = post({ type: 'hint', id: 'race hint' });
}

/** @param {RaceHint} raceHint */
export function takeHint(raceHint) {
  write({ raceHint });
  update({ refusal: null, hinting: false });
}

on('outbox', () => sendHint());

onRefusal('race hint', (problem) => {
  update({ hinting: false });
  if (problem.code !== 'wrong_phase') notify(problem);
});
