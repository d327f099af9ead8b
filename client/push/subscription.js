// This browser's subscription: with its push service, and with the server.

import { language } from '../i18n.js';
import { retryMs } from '../kit/bullpen.js';
import { ask } from '../net/http.js';
import { on, onRefusal, post } from '../state/session.js';
import { load } from '../state/storage.js';
import { notify, prefer, state, update } from '../state/store.js';
import { FOLDER, isWanted, obstacle } from './support.js';

/** Where its push service is blocked, a browser tries for ever. */
const PATIENCE_MS = 20_000;
/** A subscription must outlast the week that a game may wait. */
const LEAST_LIFE_MS = 7 * 24 * 3600 * 1000;

export const status = {
  /** From the player's tap until the server has answered. */
  busy: false,
  /** @type {'' | 'unanswered' | 'service' | 'refused' | 'network'} Why the last tap came to nothing. */
  failure: '',
  /** @type {string | null | undefined} The server's; null if it sends no notifications. */
  key: undefined,
};

/** @param {Partial<typeof status>} changes */
function set(changes) {
  Object.assign(status, changes);
  update();
}

export const isOn = () => isWanted() && !obstacle() && Notification.permission === 'granted';

export async function fetchKey() {
  const { answer } = await ask('api/push');
  if (answer) set({ key: answer.key });
}

async function registered() {
  // With none of its own, the folder belongs to the worker that serves the page offline.
  const registration = await navigator.serviceWorker?.getRegistration(FOLDER);
  return registration?.scope === FOLDER ? registration : undefined;
}

/** @returns {Promise<ServiceWorkerRegistration>} */
async function activeWorker() {
  const registration = await navigator.serviceWorker.register(`${FOLDER}worker.js`);
  const coming = registration.installing ?? registration.waiting;
  // A browser looks for a newer worker when a page in its scope is opened, which none ever is.
  if (!coming) registration.update().catch(() => {});
  return new Promise((resolve) => {
    const check = () => registration.active && resolve(registration);
    coming?.addEventListener('statechange', check);
    check();
  });
}

/** @param {string} key In base64url. @param {boolean} [isGone] Whether the present one has ended. */
async function subscription(key, isGone) {
  const bytes = atob(key.replaceAll('-', '+').replaceAll('_', '/'));
  const applicationServerKey = Uint8Array.from(bytes, (byte) => byte.charCodeAt(0));
  const { pushManager } = await activeWorker();
  const known = await pushManager.getSubscription();
  const knownKey = new Uint8Array(known?.options.applicationServerKey ?? new ArrayBuffer(0));
  // A server that starts over with a new database has a new key.
  const fits = knownKey.join() === applicationServerKey.join();
  const lasts = (known?.expirationTime ?? Number.POSITIVE_INFINITY) > Date.now() + LEAST_LIFE_MS;
  if (known && fits && lasts && !isGone) return { own: known, renew: true };
  if (known) post({ type: 'unsubscribe', endpoint: known.endpoint });
  await known?.unsubscribe();
  const own = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
  return { own, renew: false };
}

/** @param {{ own: PushSubscription, renew: boolean }} found */
function tellServer({ own, renew }) {
  const { endpoint, keys } = own.toJSON();
  const chosen = load('prefs', { language: '' }).language || language;
  post({
    type: 'subscribe',
    id: 'push',
    endpoint,
    keys,
    language: chosen,
    site: location.origin,
    renew,
  });
}

/** Browsers ask for permission only in answer to a tap. */
export async function turnOn() {
  if (status.busy) return;
  set({ busy: true, failure: '' });
  /** @param {typeof status.failure} failure */
  const fail = (failure) => set({ busy: false, failure });
  if ((await Notification.requestPermission()) !== 'granted') return fail('unanswered');
  if (!status.key) await fetchKey();
  if (!status.key) return fail('network');
  /** @type {Promise<undefined>} */
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const own = await Promise.race([subscription(status.key).catch(() => {}), late]);
  if (!own) return fail('service');
  prefer({ push: true });
  tellServer(own);
}

/** If the server cannot be told now, the push service tells it at the next notification. */
export async function turnOff() {
  prefer({ push: false });
  set({ busy: false });
  const own = await (await registered())?.pushManager.getSubscription();
  if (own) post({ type: 'unsubscribe', endpoint: own.endpoint });
  await own?.unsubscribe();
}

/** Removes the worker, and its subscription with it. */
export const uninstall = async () => (await registered())?.unregister();

/** @param {boolean} [isGone] */
export async function renew(isGone) {
  if (!isOn()) return;
  clearSeen();
  await fetchKey();
  const own = status.key && (await subscription(status.key, isGone));
  if (own && isOn()) tellServer(own);
}

/** Takes down the notification about the game that is on the screen. */
async function clearSeen() {
  const tag = state.route.room;
  if (!tag || document.hidden || !isOn()) return;
  for (const shown of (await (await registered())?.getNotifications({ tag })) ?? []) shown.close();
}

addEventListener('visibilitychange', clearSeen);
on('room', clearSeen);
on('race', clearSeen);

on('subscribed', () => {
  if (status.busy) notify('push.done');
  set({ busy: false });
});

onRefusal('push', (problem) => {
  if (problem.reason === 'gone') {
    return void renew(true).catch(() => set({ busy: false, failure: 'service' }));
  }
  const wait = retryMs(problem);
  if (wait !== null) return void setTimeout(() => renew().catch(() => {}), wait);
  set({ failure: 'refused' });
  turnOff().catch(() => {});
});
