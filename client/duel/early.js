// A guess that is entered before its turn, and that the page plays when the turn comes.

/** @import { View } from '../net/protocol.js' */
import { unawaited } from '../state/outbox.js';
import { padOf, write } from '../state/pad.js';
import { state } from '../state/store.js';
import { isLastChance, isMyTurn, nextTurn } from './game.js';

/** @param {View} view */
export const mayHold = (view) =>
  view.phase === 'playing' && !view.together && !isMyTurn(view) && !isLastChance(view);

/** It stays in the field, where any change takes it back. @param {View} view @param {string} code */
export const hold = (view, code) => write({ draft: code, heldFor: nextTurn(view) });

export const takeBack = () => write({ heldFor: 0 });

/** @param {View} view As the server has just told it. */
export function playHeld(view) {
  if (!state.pad.heldFor || !isMyTurn(view)) return;
  // Another tab may have taken it back.
  const { draft, heldFor } = padOf(view.room);
  takeBack();
  if (heldFor !== nextTurn(view) || isLastChance(view) || state.room?.pending.length) return;
  write({ draft: '' });
  unawaited(state.room?.guess?.(draft));
}
