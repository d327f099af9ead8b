// A score against someone, and the way to add to it.

/** @import { Score } from '../net/protocol.js' */
import { t } from '../i18n.js';
import { openRoom } from '../state/place.js';
import { state } from '../state/store.js';
import { h } from '../views/dom.js';
import { button, spoken } from '../views/parts.js';

/** The reader's wins come first. @param {Score} score */
export const scoreOf = ({ won, lost, drawn }) =>
  h(
    'span.wins',
    {},
    h('strong', { 'aria-hidden': true }, `${won} – ${lost}`),
    drawn > 0 && h('small', { 'aria-hidden': true }, t('series.draws', { count: drawn })),
    spoken(t('record.score', { won, lost, drawn })),
  );

/** @param {string} room A finished duel against the person. @param {string} name Theirs. */
export function challengeButton(room, name) {
  const action = `challenge-${room}`;
  return button(t('challenge.again'), () => openRoom(action, () => ({ type: 'challenge', room })), {
    'aria-label': t('challenge.again.label', { name }),
    'aria-busy': state.starting === action,
  });
}
