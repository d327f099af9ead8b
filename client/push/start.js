// What every page does for notifications, whether or not this browser gets any.

import { go } from '../state/router.js';
import { onOnline, post } from '../state/session.js';
import { state } from '../state/store.js';
import { FOLDER, isWanted } from './support.js';

/** Tells the server again, as the present player and in the present language. */
export function renewPush() {
  if (isWanted()) import('./subscription.js').then((it) => it.renew()).catch(() => {});
}

// A page in the background keeps its socket for a while, but its player is away.
function tellVisibility() {
  post({ type: 'visibility', hidden: document.hidden });
}

export function startPush() {
  addEventListener('visibilitychange', tellVisibility);
  onOnline(() => {
    if (document.hidden) tellVisibility();
    renewPush();
  });
}

/** A tap may have come while the page was starting, so the worker keeps it until it is collected. */
export function followTaps() {
  const collect = async () =>
    (await navigator.serviceWorker?.getRegistration(FOLDER))?.active?.postMessage('collect');
  navigator.serviceWorker?.addEventListener('message', ({ data }) => {
    if (data.room !== state.route.room) go(`r/${data.room}`);
    collect();
  });
  if (isWanted()) collect().catch(() => {});
}
