// The address bar says which screen is shown: r/ROOM, and a hash for the rest.

import { address } from '../net/http.js';
import { readRoom } from '../typing.js';
import { padOf } from './pad.js';
import { BLANK_SCREEN, state, update } from './store.js';

let onMove = () => {};

function arrive() {
  const typed = location.pathname.slice(new URL(address('')).pathname.length).match(/^r\/(.+)/);
  const room = typed ? (readRoom(`/r/${typed[1]}`) ?? typed[1]) : '';
  const route = { room, hash: location.hash.slice(1) };
  if (room && room === state.route.room) return update({ route });
  update({ ...BLANK_SCREEN, route, pad: padOf(room) });
  onMove();
}

/** @param {() => void} moved Called after each change of screen, except within one room. */
export function startRouter(moved) {
  onMove = moved;
  addEventListener('popstate', arrive);
  arrive();
}

/**
 * @param {string} path
 * @param {boolean} [replace] Whether Back should skip the present screen.
 */
export function go(path, replace) {
  history[replace ? 'replaceState' : 'pushState'](null, '', address(path));
  arrive();
}
