/** @import { View } from '../net/protocol.js' */
import { t } from '../i18n.js';
import { busy, request } from '../state/outbox.js';
import { go } from '../state/router.js';
import { h } from '../views/dom.js';
import { button, link } from '../views/parts.js';
import { remind } from './away.js';
import { mySeat, otherSeat } from './game.js';
import { personOf } from './names.js';

/**
 * The offer of a next game, and how it stands.
 * @param {View} view A finished game.
 */
export function rematch(view) {
  const [mine, other] = [mySeat(view), otherSeat(view)];
  if (view.rematch_room) {
    const path = `r/${view.rematch_room}${mine ? '' : '#watch'}`;
    return link(path, 'button primary', t('rematch.follow'));
  }
  if (!mine || !other || other.erased || view.challenge) return null;
  const gone = !other.bot && !other.online && view.kind !== 'solo';
  const stands = gone && mine.rematch && view.kind === 'friend';
  const news = Object.entries({
    stands,
    offered: other.rematch && !other.bot && view.kind !== 'solo',
    gone,
    asked: mine.rematch,
    stand_in: other.stand_in,
  }).find(([, holds]) => holds)?.[0];

  const name = personOf(view, view.you === 0 ? 1 : 0);
  const label = t(view.kind === 'solo' ? 'rematch.puzzle' : 'action.rematch');
  const asking = busy('rematch', 'withdraw_rematch');
  const elsewhere = stands || view.kind === 'stranger';
  return h(
    'div.group',
    {},
    mine.rematch
      ? button(t('rematch.withdraw'), () => request({ type: 'withdraw_rematch' }), asking)
      : button(label, () => request({ type: 'rematch' }), {
          icon: 'again',
          class: 'primary',
          ...asking,
        }),
    h('p.news', { role: 'status' }, news && t(`rematch.${news}`, { name })),
    stands && remind(view, 'rematch.reminder'),
    elsewhere && button(t('action.new_match'), () => go('#queue'), { icon: 'stranger' }),
  );
}
