// What only a duel is asked.

/** @import { View } from '../net/protocol.js' */
import { request } from '../state/outbox.js';
import { go } from '../state/router.js';
import { send } from '../state/session.js';
import { setupOf } from '../state/setups.js';
import { state, update } from '../state/store.js';

export function askHint() {
  update({ marking: false });
  send({ type: 'hint' });
}

/** Never queued: by the time that the connection is back, so may the opponent be. */
export const claim = () => send({ type: 'claim' });

export const addBot = () => request({ type: 'add_bot', level: setupOf('bot').level });

/**
 * Closes a room in which play has not begun, and takes it off the player's list.
 * @param {View} view
 * @param {string} path Where to go next.
 */
export function closeRoom({ room }, path) {
  send({ type: 'dismiss', room });
  if (state.link === 'online') go(path, true);
}
