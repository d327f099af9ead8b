// Keeps the screen from dimming while someone thinks about a move, or a room looks at the standings.

import { state } from '../state/store.js';

/** @type {Promise<WakeLockSentinel | void> | undefined} */
let lock;

function isWanted() {
  const { view, race, route } = state;
  const inPlay = ['countdown', 'playing'].includes((view ?? race)?.phase ?? '');
  return !document.hidden && (inPlay || Boolean(race && route.hash === 'screen'));
}

/** After each redraw. A browser takes the lock from a hidden page, and refuses it on low battery. */
export function keepAwake() {
  if (isWanted()) {
    lock ??= navigator.wakeLock?.request('screen').catch(() => {});
  } else {
    lock?.then((held) => held?.release());
    lock = undefined;
  }
}

addEventListener('visibilitychange', keepAwake);
