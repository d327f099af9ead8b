// Both players' guesses, side by side.

import { cited } from '../games/codes/coach/hint.js';
import { codeRow } from '../games/codes/parts.js';
import { sheet as frame, guessRow, openRows } from '../games/codes/sheet.js';
/** @import { View } from '../net/protocol.js' */
import { t } from '../i18n.js';
import { BLANK_PAD, prefer, state } from '../state/store.js';
import { h } from '../views/dom.js';
import { icon } from '../views/icons.js';
import { spoken } from '../views/parts.js';
import { countText } from '../views/words.js';
import { closeness } from './closeness.js';
import { freeGuesses, guessesOf, isToGuess, nextTurn, sides } from './game.js';
import { sideName } from './names.js';
import { bubble } from './reactions.js';

export const toggleSecret = () => prefer({ hideSecret: !state.prefs.hideSecret });

/** @param {string} secret */
export function ownSecret(secret) {
  const hidden = state.prefs.hideSecret;
  return h(
    'button.peek',
    { type: 'button', title: t(hidden ? 'secret.show' : 'secret.hide'), onclick: toggleSecret },
    spoken(t('secret.yours')),
    icon(hidden ? 'hidden' : 'shown'),
    hidden ? h('span.code', {}, '•'.repeat(secret.length)) : codeRow(secret),
  );
}

/** @param {View} view @param {number} index */
function player(view, index) {
  const seat = view.seats[index];
  const person = !view.result && index !== view.you && !seat?.bot;
  const [free, left] = [freeGuesses(view, index), closeness(view, index)];
  const presence = seat?.online ? 'online' : 'away';
  return h(
    'div.player',
    { class: isToGuess(view, index) && 'active' },
    h('h2', {}, sideName(view, index)),
    !view.result && index === view.you && seat?.secret && ownSecret(seat.secret),
    person && h('small.presence', { class: presence }, t(`player.${presence}`)),
    seat?.hints ? h('small', {}, t('hint.used', { count: seat.hints })) : null,
    free > 0 && h('small', {}, t('terms.free', { free })),
    left && h('small.closeness', {}, left),
    !view.result && bubble(view, index),
  );
}

/** What a hint is about. @param {View} view */
export function positionOf(view) {
  const { hint } = state.pad;
  const answer =
    hint?.guess && hint.turn === nextTurn(view)
      ? t('hint.answer', { count: countText(hint.remaining, hint.exact), guess: hint.guess })
      : undefined;
  return { rules: view.rules, clues: guessesOf(view, view.you), answer };
}

/** @param {View} view @param {number} seat */
function column(view, seat) {
  const mine = seat === view.you && !view.result;
  const { notes } = mine ? state.pad : BLANK_PAD;
  const lit = mine ? cited(positionOf(view)) : [];
  const rows = guessesOf(view, seat).map((guess, i) =>
    guessRow({ ...guess, cited: lit.includes(i) }, notes),
  );
  const pending = (mine && state.room?.pending) || [];
  if (isToGuess(view, seat) || pending.length) rows.push(...openRows(pending, notes, !mine));
  else if (view.seats[seat]?.moved) rows.push(h('li.open', {}, h('small', {}, t('turn.moved'))));
  return h('ol', { 'aria-label': t('board.guesses', { name: sideName(view, seat) }) }, rows);
}

/** @param {View} view */
export function sheet(view) {
  const seats = sides(view);
  return frame(
    view.rules,
    seats.map((seat) => column(view, seat)),
    seats.map((seat) => player(view, seat)),
  );
}
