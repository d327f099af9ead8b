// A duel's room: which of its screens to show. See state/screen.js for these exports.

/** @import { Hint, View } from '../net/protocol.js' */
import { howToPlay } from '../games/codes/lazy.js';
import { t, withTexts } from '../i18n.js';
import { challenged } from '../record/lazy.js';
import { resign } from '../state/outbox.js';
import { write } from '../state/pad.js';
import { go } from '../state/router.js';
import { state, update } from '../state/store.js';
import { confirm } from '../views/dialog.js';
import { lazy, loading, withStyles } from '../views/lazy.js';
import { iconButton } from '../views/parts.js';
import { isMyTurn, isUnfinished, lessonOf, mySeat, otherSeat } from './game.js';
import { deliver } from './inbox.js';
import { invitation } from './invitation.js';
import { fetchBoard, withKeypad, withRows } from './lazy.js';
import { closeRoom } from './requests.js';
import { commentary as latest, statusText } from './status.js';

const fetchEnd = () => withRows(import('./end.js'), 'styles/end');
const finish = lazy(async () => (await withKeypad(import('./finish.js'))).finish);
const invite = lazy(async () => (await import('./lobby.js')).invite);
const strangerLeft = lazy(async () => (await import('./lobby.js')).strangerLeft);
const expired = lazy(async () => (await import('./lobby.js')).expired);
const secret = lazy(async () => (await fetchBoard()).secret);
const board = lazy(async () => (await fetchBoard()).board);
const end = lazy(async () => (await fetchEnd()).end);
const spoiler = lazy(async () => (await fetchEnd()).spoiler);
const shared = lazy(async () => (await withTexts(import('./shared.js'), 'dare')).shared);
const review = lazy(
  async () =>
    (
      await withStyles(
        withTexts(import('./review.js'), 'review', 'coach'),
        'games/codes/rows',
        'games/codes/review',
        'games/codes/coach/coach',
        'styles/dock',
        'games/codes/entry',
      )
    ).review,
);

/** @type {typeof deliver} */
export function changed(view, message) {
  deliver(view, message);
  // The next screen is fetched ahead, to follow at once. A failure is shown when it is needed.
  if (message?.type === 'guessed') fetchEnd().catch(() => {});
  else if (state.view && mySeat(state.view) && !state.view.result) fetchBoard().catch(() => {});
}

/** A list of games leads to the form of a counter-proposal by the address. */
export async function entered() {
  const { view, route } = state;
  if (!view || route.hash !== 'propose') return;
  go(`r/${view.room}`, true);
  if (otherSeat(view)?.rematch && !view.rematch_room) (await fetchEnd()).propose(view, {});
}

/** @param {Hint} hint */
export function hinted(hint) {
  write({ hint });
  update({ refusal: null });
}

export function draw() {
  const { view, route } = state;
  if (!view) return loading();
  const mine = mySeat(view);
  if (view.result && view.kind === 'solo' && !mine && !route.hash) return shared(view);
  const isUnjoined = view.kind === 'friend' && view.seats.includes(null);
  if (isUnjoined && view.result?.reason === 'abandoned') return expired(view);
  if (route.hash === 'finish' && isUnfinished(view)) return finish(view);
  if (route.hash === 'review' && isUnfinished(view)) return spoiler(view);
  if (view.result) return route.hash === 'review' ? review(view) : end(view);
  if (view.phase === 'waiting') {
    if (!mine) return invitation(view);
    if (view.kind === 'stranger') return strangerLeft(view);
    return route.hash === 'secret' && !mine.ready ? secret(view) : invite(view);
  }
  if (!mine) return route.hash === 'watch' ? board(view) : invitation(view);
  if (view.challenge && view.you === 1 && route.hash !== 'secret') return challenged(view);
  return mine.ready ? board(view) : secret(view);
}

export const help = () => state.view && howToPlay(lessonOf(state.view));

const confirmResign = () =>
  confirm('action.resign', 'resign.about', 'action.resign', resign, { no: 'resign.stay' });

/** @param {View} view */
function withdraw(view) {
  const close = () => closeRoom(view, '');
  confirm('challenge.withdraw', 'challenge.close.about', 'challenge.withdraw', close);
}

export function tools() {
  const { view } = state;
  if (!view || !mySeat(view) || view.result || view.phase === 'waiting') return null;
  if (!view.challenge) return iconButton('resign', t('action.resign'), confirmResign);
  return view.you === 0 && iconButton('close', t('challenge.withdraw'), () => withdraw(view));
}

export function call() {
  const { view } = state;
  const choosing = view?.phase === 'secrets' && mySeat(view)?.ready === false;
  return view && (choosing || isMyTurn(view)) ? statusText(view) : '';
}

export const commentary = () => (state.view ? latest(state.view) : '');
