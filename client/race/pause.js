// Pausing practice. The server's clock stands while no connection follows the room.

import { now } from '../state/clock.js';
import { followAgain } from '../state/place.js';
import { state, update } from '../state/store.js';

export const canPause = () => Boolean(state.race?.pauses) && state.race?.phase === 'playing';

/** @param {boolean} byPlayer If not, it ends when the page is back in sight. */
export function pause(byPlayer) {
  if (!canPause() || state.paused) return;
  state.room?.leave();
  update({ paused: { at: now(), byPlayer }, hinting: false });
}

export function resume() {
  const { race, paused } = state;
  if (!race || !paused) return;
  update({ paused: null, race: { ...race, began: race.began + now() - paused.at } });
  followAgain();
}

export const pauseIfHidden = () => document.hidden && pause(false);

addEventListener('visibilitychange', () => {
  if (document.hidden) pause(false);
  else if (!state.paused?.byPlayer) resume();
});
