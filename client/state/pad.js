// The player's draft and notes in each room.

import { load, save } from './storage.js';
import { BLANK_PAD, state, update } from './store.js';

/** A finished game's pad still holds the commitments that its result is checked against. */
const KEPT = 200;

/** @returns {Record<string, typeof BLANK_PAD & { written?: number }>} */
export const pads = () => load('pads', {});

/** @param {string} room */
export const padOf = (room) => ({ ...BLANK_PAD, ...pads()[room] });

/** @param {Partial<typeof BLANK_PAD>} changes @param {string} [room] */
export function write(changes, room = state.route.room) {
  if (room === state.route.room) update({ pad: { ...state.pad, ...changes } });
  save('pads', { ...pads(), [room]: { ...padOf(room), ...changes, written: Date.now() } });
}

/** @param {string[]} unfinished Rooms whose pads stay, however old. */
export function prunePads(unfinished) {
  const kept = Object.entries(pads())
    .sort(([, one], [, other]) => (other.written ?? 0) - (one.written ?? 0))
    .filter(([room], age) => age < KEPT || unfinished.includes(room));
  save('pads', Object.fromEntries(kept));
}

/** Takes over the notes that another tab made. */
export function rereadNotes() {
  const { notes, kept } = padOf(state.route.room);
  update({ pad: { ...state.pad, notes, kept } });
}
