// The player's draft, notes and unconfirmed move in each room.

import { load, save } from './storage.js';
import { BLANK_PAD, state, update } from './store.js';

/** @returns {Record<string, typeof BLANK_PAD>} */
const pads = () => load('pads', {});

/** @param {string} room */
export const padOf = (room) => ({ ...BLANK_PAD, ...pads()[room] });

/** @param {Partial<typeof BLANK_PAD>} changes */
export function write(changes) {
  const { room } = state.route;
  update({ pad: { ...state.pad, ...changes } });
  save('pads', { ...pads(), [room]: { ...padOf(room), ...changes } });
}

/** @param {string[]} rooms */
export function keepOnlyPadsOf(rooms) {
  save('pads', Object.fromEntries(Object.entries(pads()).filter(([room]) => rooms.includes(room))));
}

/** Takes over the notes that another tab made. */
export function rereadNotes() {
  update({ pad: { ...state.pad, notes: padOf(state.route.room).notes } });
}

/**
 * Steps a symbol's note from none to crossed out to circled.
 * @param {string} symbol
 */
export function mark(symbol) {
  const { notes } = state.pad;
  const next = /** @type {const} */ ({ none: 'out', out: 'in', in: undefined });
  write({ notes: { ...notes, [symbol]: next[notes[symbol] ?? 'none'] } });
}
