// The best score of the player's record. It is kept, so that it shows at once and offline.

import { on, onOnline, onRefusal, post } from '../../state/session.js';
import { load, save } from '../../state/storage.js';
import { state, update } from '../../state/store.js';

const KEY = '2048.best';

export const best = () => load(KEY, 0);

/** The handler below takes the answer, whichever screen is open by then. */
export const askBest = () => post({ type: 'record', id: KEY });

on('record', ({ room, races }) => {
  // An answer about one room has no races.
  if (room) return;
  save(KEY, races.find(({ game }) => game === '2048')?.best?.score ?? 0);
  update();
});
// A refusal is not shown, because the saved score will do.
onRefusal(KEY, () => {});
onOnline(() => state.race?.game === '2048' && askBest());
