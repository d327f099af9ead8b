// Who this browser's player is. The token is in the storage and in a cookie, since Safari clears
// the one after a week away, and gives the Home Screen app only the other.

/** @import { History } from '../net/protocol.js' */
import { address } from '../net/http.js';
import { on, onOnline, player, restart } from './session.js';
import { load, onReplaced, persist, save, wipe } from './storage.js';
import { prefer, state } from './store.js';

const RETRY_MS = 2000;

/** @param {'GET' | 'PUT' | 'DELETE'} method @param {string} [token] */
export function cookie(method, token) {
  const body = token && JSON.stringify({ token });
  const headers = { 'content-type': 'application/json' };
  return fetch(address('api/me'), { method, headers, body, keepalive: true }).catch(() => null);
}

/**
 * Takes the token from the cookie if the storage has none. It waits for the server's word, since a
 * new player would overwrite the cookie.
 * @returns {Promise<boolean>} Whether it did.
 */
async function restore() {
  if (player.token) return false;
  const response = await cookie('GET');
  if (!response || response.status >= 500 || response.status === 429) {
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    return restore();
  }
  const { token } = await response.json().catch(() => ({}));
  if (token) save('token', token);
  return Boolean(token);
}

const probe = () => import('../device/probe.js');

/** The cookie goes first, or another tab that finds the storage empty would restore the player. */
async function forgotten() {
  player.close();
  await cookie('DELETE');
  wipe();
  restart('#privacy/forgotten');
}

/**
 * A browser that was closed when its player was forgotten still has their name. It finds out from
 * its last seat, once the lists are empty.
 * @param {History} page
 */
async function checkSeat({ unfinished, finished, races = [] }) {
  const seat = load('seat', null);
  if (!seat || unfinished.length + finished.length + races.length) return;
  const { wasForgotten } = await probe();
  if (await wasForgotten(player.token, seat).catch(() => false)) forgotten();
}

/** @param {{ room: string, you: number | null, game?: string }} [place] */
function noteSeat(place) {
  if (!place || place.you === null) return;
  persist();
  const { room, you, game } = place;
  if (load('seat', { room: '' }).room !== room) save('seat', { room, you, game });
}

/** @param {Promise<unknown>} texts Even the default name is in the player's language. */
export async function startPlayer(texts) {
  const [restored] = await Promise.all([restore(), texts]);
  onOnline(({ token }) => cookie('PUT', token));
  onReplaced(() => restart());
  on('forgotten', forgotten);
  on('room', noteSeat);
  on('race', noteSeat);
  const stop = on('history', async (page) => {
    stop();
    checkSeat(page);
    const { unfinished, finished, races = [] } = page;
    const games = [...unfinished, ...finished, ...races];
    noteSeat(games[0]);
    if (!restored || !games.length || !state.welcome) return;
    const name = await (await probe()).chosenName(games, state.welcome.player.name);
    if (name && !state.prefs.name) prefer({ name });
  });
  player.start();
}
