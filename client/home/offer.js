// A friend's offer of a rematch, answered from a list of games.

/** @import { Summary } from '../net/protocol.js' */
import { t } from '../i18n.js';
import { request, unawaited } from '../state/outbox.js';
import { go } from '../state/router.js';
import { player } from '../state/session.js';
import { h } from '../views/dom.js';
import { button } from '../views/parts.js';

/** @param {Summary} game @param {string} name The friend's. */
export function answers({ room, seq }, name) {
  const accept = () => {
    go(`r/${room}`);
    request({ type: 'rematch', seq });
  };
  const decline = () => unawaited(player.enqueue(room, { type: 'decline_rematch' }));
  return h(
    'div.buttons.answers',
    { role: 'group', 'aria-label': t('rematch.offered', { name }) },
    button(t('offer.accept'), accept, { class: 'primary' }),
    button(t('action.change'), () => go(`r/${room}#propose`)),
    button(t('offer.decline'), decline),
  );
}
