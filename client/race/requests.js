// What only a race is asked, other than moves.

/** @import { Race } from '../net/protocol.js' */
import { request } from '../state/outbox.js';
import { on, send } from '../state/session.js';
import { isAgainstBot, isAway, seated } from './lanes.js';

/** @type {Race | null} The round after which the host asked to start at once. */
let hurried = null;

export const start = () => request({ type: 'start' });

export const finish = () => request({ type: 'finish' });

/** @param {boolean} locked */
export const lock = (locked) => request({ type: 'lock', locked });

/** @param {number} lane */
export const remove = (lane) => request({ type: 'remove', lane });

/** @param {number} lane */
export const renameLane = (lane) => request({ type: 'rename_lane', lane });

/** Never queued, since a repeat would add another. @param {string} level */
export const addBot = (level) => send({ type: 'add_bot', level });

/**
 * @param {Race} race
 * @param {object} [choices] Without any, it is as this round was, and needs no lobby if everyone is
 *   here.
 */
export function nextRound(race, choices) {
  const areAllHere = seated(race) > 0 && !race.lanes.some((lane) => isAway(race, lane));
  hurried = !choices && areAllHere ? race : null;
  request({ type: 'rematch', ...choices });
}

/** Starts a round that the host asked for in one tap. @param {Race} race */
export function hurry(race) {
  if (race.host && race.phase === 'waiting' && isAgainstBot(race)) start();
  if (!hurried || race.room === hurried.room) return;
  if (race.host && race.phase === 'waiting' && race.round === hurried.round + 1) start();
  hurried = null;
}

on('refused', () => {
  hurried = null;
});
