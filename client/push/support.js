// Whether notifications are wanted, and can work here.

import { address } from '../net/http.js';
import { load } from '../state/storage.js';

/** The worker's scope. No page is in it, so the worker can never answer for one. */
export const FOLDER = address('assets/push/');

/** Read from the storage, since another tab may have changed it. */
export const isWanted = () => load('prefs', { push: false }).push;

/** An iPad says that it is a Mac. */
const isApple = () =>
  /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1;

/** @returns {'' | 'http' | 'ios' | 'browser' | 'denied'} */
export function obstacle() {
  if (!isSecureContext) return 'http';
  if (!(navigator.serviceWorker && 'PushManager' in window && 'Notification' in window)) {
    return isApple() && !matchMedia('(display-mode: standalone)').matches ? 'ios' : 'browser';
  }
  return Notification.permission === 'denied' ? 'denied' : '';
}
