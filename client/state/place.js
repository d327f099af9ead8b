// Opens the screen that the address names, and has the kit follow its room. It knows no kind of
// room: screens.js lists them.

/** @import { Room } from '../kit/index.js' */
/** @import { Message, Race, Request, View } from '../net/protocol.js' */
/** @import { Pages, Rooms, RoomScreen, Screen } from './screen.js' */
import { savedRoom, saveRoom } from '../offline/rooms.js';
import { onClockJump } from './clock.js';
import { rename } from './outbox.js';
import { prunePads } from './pad.js';
import { go, startRouter } from './router.js';
import { introduce, on, onOnline, player } from './session.js';
import { notify, state, update } from './store.js';

/** @type {Rooms} */
let kinds;
/** @type {Room<View | Race> | null} The one that the address names. */
let shown = null;
/** @type {Room<View | Race> | null} One that the address is about to name. */
let coming = null;
/** @type {(() => void) | null} Opens a room, once the server's own rules are known. */
let deferred = null;
/** @type {Map<string, Promise<any>>} */
const loaded = new Map();

/** @param {Rooms} rooms @param {Pages} pages */
export function startFollowing(rooms, pages) {
  kinds = rooms;
  onOnline((welcome) => {
    prunePads(welcome.rooms);
    deferred?.();
  });
  on('offline', showSaved);
  on('confirmed', saveRoom);
  // Clocks on the screen stand still while some devices sleep.
  onClockJump(() => shown?.refresh());
  startRouter(() => moved(pages));
}

/**
 * Sends a request that opens a room, and goes to that room.
 * @param {string} action What was tapped, which `state.starting` names meanwhile.
 * @param {() => Request} request Called once the server's own rules are known.
 * @param {string} [hash] Which of the room's screens to go to, with its `#`.
 */
export function openRoom(action, request, hash = '') {
  if (coming) return;
  update({ starting: action });
  deferred = state.welcome ? null : () => openRoom(action, request, hash);
  if (deferred) return;
  const isQueue = Boolean(state.screen?.queue);
  shown?.leave();
  introduce();
  const room = player.open(request());
  coming = room;
  room.on('delay', notify);
  room.on('entered', () => coming === room && go(`r/${room.code}${hash}`, isQueue));
  room.on('end', (problem) => {
    if (coming !== room) return;
    coming = null;
    update({ starting: '' });
    if (isQueue) update({ failure: problem });
    else notify(problem);
    if (shown) followAgain();
  });
}

/** Follows the shown room once more, after it was left. */
export const followAgain = () => follow(player.follow(state.route.room, shown?.state));

const isOffline = () => ['reconnecting', 'blocked'].includes(state.link);

/** Where the server has failed to tell the room, it is shown as it was last seen. */
function showSaved() {
  const { room } = state.route;
  const saved = shown?.state || shown?.ended ? undefined : savedRoom(room);
  if (!saved) return;
  shown?.leave();
  follow(player.follow(room, saved));
}

/** @param {Pages} pages */
function moved(pages) {
  const { room, hash } = state.route;
  const [before, next] = [shown, coming];
  shown = coming = deferred = null;
  update({ starting: '' });
  before?.leave();
  if (room && next?.code === room) return follow(next);
  next?.leave();
  if (room) return follow(player.follow(room, isOffline() ? savedRoom(room) : undefined));
  const [name, part = ''] = hash.split('/');
  const load = pages[Object.keys(pages).includes(name) ? name : ''];
  show(
    `${name}/${part}`,
    () => load(part),
    ({ queue }) => queue && openRoom('queue', queue),
  );
}

/**
 * @template {Screen} Loaded
 * @param {string} name Under which it is loaded only once.
 * @param {() => Promise<Loaded>} load
 * @param {(screen: Loaded) => unknown} then Called in the order asked, if the player is still here.
 */
function show(name, load, then) {
  const { room, hash } = state.route;
  const here = () => state.route.room === room && (room || state.route.hash === hash);
  if (!loaded.has(name)) loaded.set(name, load());
  loaded.get(name)?.then(
    (screen) => {
      if (!here()) return;
      if (state.screen !== screen) screen.opened?.();
      update({ screen, failure: null });
      then(screen);
    },
    () => here() && update({ failure: { code: 'network' } }),
  );
}

/** @param {Room<View | Race>} room */
function follow(room) {
  shown = room;
  update({ room });
  /** @param {(screen: RoomScreen) => unknown} then */
  const tell = (then) => show(room.state.type, kinds[room.state.type].load, then);
  /** @param {Message | null} message */
  const changed = (message) => {
    const game = room.state;
    if (message) saveRoom(game);
    tell((screen) => screen.changed(game, message));
  };
  const entered = () =>
    tell((screen) => {
      screen.entered?.();
      // A rematch or a challenge has the name of an earlier game, which may have been changed since.
      if (!['waiting', 'secrets'].includes(room.state.phase) || !state.prefs.name.trim()) return;
      introduce();
      rename();
    });
  room.on('change', changed);
  room.on('entered', entered);
  room.on('hint', (hint) => tell((screen) => screen.hinted(hint)));
  room.on('delay', (problem) => {
    if (!state.screen) return update({ failure: problem });
    notify(problem);
    const stop = room.on('change', () => {
      stop();
      if (state.toast === problem) update({ toast: null });
    });
  });
  room.on('end', (failure) => failure.code === 'closed' || update({ failure }));
  room.on('next', (next) => {
    const { type, you, kind } = room.state;
    // Whoever was sent a puzzle to try stays with it, when its player goes on to another.
    if (you === null && ['solo', 'practice'].includes(kind)) return next.leave();
    const { hash } = state.route;
    if (kinds[type].staying?.includes(hash.split('/')[0])) {
      next.leave();
      return followAgain();
    }
    coming?.leave();
    coming = next;
    go(`r/${next.code}${kinds[type].lasting?.includes(hash) ? `#${hash}` : ''}`, true);
  });
  if (room.state) changed(room.isFollowing ? room.state : null);
  if (room.isFollowing) entered();
}
