// The page's player, and how their connection stands. Others subscribe to what it hears.

/** @import * as kit from '../kit/index.js' */
/** @import { Problem, Request, Welcome } from '../net/protocol.js' */
import { t } from '../i18n.js';
import { Player } from '../kit/bullpen.js';
import { address } from '../net/http.js';
import { Socket } from '../net/socket.js';
import { store } from './storage.js';
import { notify, prefer, state, update } from './store.js';

/** With the ping behind each, this keeps batches of moves under a server's 20 messages a second. */
const PACE_MS = 125;

/** @type {kit.Player} */
export const player = new Player(address(''), {
  store,
  pace: PACE_MS,
  WebSocket: Socket,
  get name() {
    return state.prefs.name.trim() || undefined;
  },
  get name_prefix() {
    return t('player.prefix');
  },
});

/** @type {Map<string, (problem: Problem) => void>} */
const refusals = new Map();
/** @type {((welcome: Welcome) => void)[]} */
const arrivals = [];
/** Whether a request of `send` has been followed by nothing from the server. */
let inDoubt = false;
/** Attempts in a row at which no socket opened although the server answered over HTTP. */
let blockages = 0;

/** @type {kit.Player['on']} */
export const on = (type, handler) => player.on(type, handler);

/**
 * Takes the errors of requests with this `id`. Any other error is shown as a toast.
 * @param {string} id
 * @param {(problem: Problem) => void} handler
 */
export const onRefusal = (id, handler) => refusals.set(id, handler);

/** @param {(welcome: Welcome) => void} handler Called when each new connection is ready. */
export const onOnline = (handler) => arrivals.push(handler);

/**
 * Sends a request if the connection is up. Its sender repeats it on the next one if need be.
 * @param {Request} request
 */
export const post = (request) => player.send(request);

/** Sends a request once, and tells the player if it may not have arrived. @param {Request} request */
export function send(request) {
  inDoubt = post(request);
  if (inDoubt) post({ type: 'ping' });
  else notify({ code: 'unsent' });
}

/** Tells the server the player's name if it has changed. Comes before whatever takes a seat. */
export const introduce = () => player.introduce();

/** @param {string} [path] Where to load the page anew, as whoever the storage now names. */
export function restart(path) {
  player.close();
  if (path) history.replaceState(null, '', address(path));
  location.reload();
}

on('welcome', (welcome) => {
  const isNew = state.link !== 'online';
  blockages = 0;
  update({ welcome, link: 'online' });
  if (isNew) for (const handler of arrivals) handler(welcome);
});

on('pong', () => {
  inDoubt = false;
});

on('error', (problem) => (refusals.get(problem.id) ?? notify)(problem));

onRefusal('hello', (problem) => {
  notify(problem);
  if (problem.code === 'invalid_name') prefer({ name: '' });
});

on('offline', async ({ opened }) => {
  if (inDoubt) notify({ code: 'unsent' });
  inDoubt = false;
  if (state.link !== 'blocked') update({ link: 'reconnecting' });
  if (opened) return;
  // Is it the server that is missing, or only the way for a WebSocket?
  const response = await fetch(address('readyz')).catch(() => null);
  if (player.welcome) return;
  blockages = response?.ok ? blockages + 1 : 0;
  update({ link: blockages >= 3 ? 'blocked' : 'reconnecting' });
});
