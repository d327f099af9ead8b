// The screens of a room with a free seat, for whoever is waiting there.

/** @import { View } from '../net/protocol.js' */
import { keepOffer } from '../device/lazy.js';
import { setupForm } from '../games/codes/lazy.js';
import { LONG_CLOCK_SECONDS } from '../games/codes/words.js';
import { language, t } from '../i18n.js';
import { pushOffer } from '../push/lazy.js';
import { openRoom } from '../state/place.js';
import { introduce, send } from '../state/session.js';
import { notify, state } from '../state/store.js';
import { h } from '../views/dom.js';
import { icon } from '../views/icons.js';
import { waitingRoom } from '../views/lobby.js';
import { button, card, link, nameField, notice } from '../views/parts.js';
import { localWarning, ticket } from '../views/ticket.js';
import { durationText } from '../views/words.js';
import { mySeat } from './game.js';
import { terms } from './names.js';
import { addBot, closeRoom } from './requests.js';
import { ownSecret } from './sheet.js';

const expiry = () =>
  new Date(state.expires ?? 0).toLocaleDateString(language, { month: 'long', day: 'numeric' });

function botOffer() {
  const add = button(t('action.add_bot'), addBot, { icon: 'bot' });
  return card(t('invite.bot'), setupForm('bot', ['level']), add);
}

/** @param {View} view */
export function strangerLeft(view) {
  const again = button(t('action.new_match'), () => closeRoom(view, '#queue'), {
    class: 'primary',
  });
  return notice(t('queue.stranger_left'), again, botOffer());
}

/** Whether the host can leave, now that play begins without them. @param {View} view */
const leaving = ({ turn_seconds }) =>
  turn_seconds
    ? t('invite.ready.clock', { time: durationText(turn_seconds) })
    : t('invite.ready.about');

/**
 * What the host can settle now, so that a friend who comes later need not wait for them.
 * @param {View} view
 */
function preparation(view) {
  const secret = mySeat(view)?.secret;
  return card(
    t('invite.prepare'),
    nameField(introduce),
    secret
      ? h('div.spread', {}, h('p', {}, t('invite.ready')), ownSecret(secret))
      : link(`r/${view.room}#secret`, 'button', icon('solo'), t('invite.secret')),
    h('p.muted', {}, secret ? leaving(view) : t('secret.early')),
  );
}

/** Opens an invitation like this one. @param {View} view */
function inviteAgain({ rules, turn_seconds, equal_turns, together, head_start }) {
  const settings = { rules, turn_seconds, equal_turns, together, head_start };
  openRoom('friend', () => ({ type: 'create', ...settings }));
}

/** A room's settings are fixed, so this closes it for another. @param {View} view */
function togetherOffer(view) {
  if (view.together || mySeat(view)?.ready) return null;
  const change = () => {
    if (state.link !== 'online') return notify({ code: 'network' });
    inviteAgain({ ...view, together: true, equal_turns: true });
    send({ type: 'dismiss', room: view.room });
  };
  const isLong = (view.turn_seconds ?? 0) >= LONG_CLOCK_SECONDS;
  return card(
    t('terms.together'),
    h('p.muted', {}, t('terms.together.about')),
    isLong && h('p.callout', {}, t('terms.together.suits')),
    button(t('invite.together'), change, { 'aria-busy': Boolean(state.starting) }),
  );
}

/** @param {View} view */
export function invite(view) {
  return waitingRoom(
    t('invite.title'),
    t('phase.waiting'),
    ticket(view, { terms: terms(view), sentence: t('invite.sentence'), primary: true }),
    h('p.muted', {}, t('invite.lasts', { date: expiry() })),
    localWarning(view),
    pushOffer('joined', 'callout'),
    preparation(view),
    togetherOffer(view),
    mySeat(view)?.ready && keepOffer(),
    botOffer(),
    button(t('invite.close'), () => closeRoom(view, ''), { class: 'quiet' }),
  );
}

/** An invitation that nobody took up in time. @param {View} view */
export function expired(view) {
  const invite = () => inviteAgain(view);
  return notice(
    t('invite.expired'),
    h('p', {}, t('invite.expired.about')),
    button(t('invite.again'), invite, { class: 'primary', 'aria-busy': Boolean(state.starting) }),
    link('', 'button quiet', t('action.home')),
  );
}
