/** @import { View } from '../net/protocol.js' */
import { ownSeat } from '../device/lazy.js';
import { howToPlay } from '../games/codes/lazy.js';
import { t } from '../i18n.js';
import { h } from '../views/dom.js';
import { joinForm } from '../views/lobby.js';
import { card, link, notice } from '../views/parts.js';
import { lessonOf } from './game.js';
import { nameOf, terms } from './names.js';

/**
 * What someone without a seat sees first. Nothing here takes a seat unasked.
 * @param {View} view
 */
export function invitation(view) {
  const how = card(t('how.title'), howToPlay(lessonOf(view)));
  if (view.phase === 'waiting' && view.kind === 'stranger') {
    return notice(t('queue.seat_lost'), link('', 'button primary', t('action.home')));
  }
  if (view.phase === 'waiting') {
    const host = nameOf(view, view.seats.findIndex(Boolean));
    return notice(t('invite.from', { name: host }), terms(view), joinForm(), how);
  }
  return notice(
    t('invite.versus', { name: nameOf(view, 0), other: nameOf(view, 1) }),
    h('p', {}, t('error.room_full')),
    terms(view),
    link(`r/${view.room}#watch`, 'button primary', t('action.watch')),
    ownSeat(),
    how,
  );
}
