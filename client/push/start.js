// What every page does for notifications, whether or not this browser gets any.

import { go } from '../state/router.js';
import { onOnline, post } from '../state/session.js';
import { load } from '../state/storage.js';
import { state } from '../state/store.js';

/** Read from the storage, since another tab may have changed it. */
export const isWanted = () => load('prefs', { push: false }).push;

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
  navigator.serviceWorker?.addEventListener('message', ({ data }) => {
    if (data.room !== state.route.room) go(`r/${data.room}`);
  });
}
