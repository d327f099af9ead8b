// The switch in the settings, and the offer that is made where a player is about to wait.

/** @import { Child } from '../views/dom.js' */
import { t } from '../i18n.js';
import { load, save } from '../state/storage.js';
import { state, update } from '../state/store.js';
import { toggle } from '../views/choices.js';
import { h } from '../views/dom.js';
import { button, iconButton } from '../views/parts.js';
import { fetchKey, isOn, status, turnOff, turnOn } from './subscription.js';
import { obstacle } from './support.js';

/** How long an offer that was closed stays away. */
const QUIET_MS = 30 * 24 * 3600 * 1000;

fetchKey();

const barrier = () => (status.key === null ? 'server' : obstacle());

export function pushSwitch() {
  const why = barrier() || status.failure;
  const flip = (/** @type {boolean} */ on) => (on ? turnOn() : turnOff().catch(() => {}));
  return h(
    'div.push-switch',
    {},
    !barrier() && toggle(t('push.switch'), isOn() || status.busy, flip),
    h('p.muted', { role: 'status' }, t(why ? `push.no.${why}` : 'push.about')),
  );
}

function decline() {
  save('push-declined', Date.now());
  update();
}

/**
 * @param {'turn' | 'joined' | 'closed'} awaited
 * @param {string} classes
 * @param {Child} [instead] A way to call the other player, for where notifications cannot work.
 */
export function pushOffer(awaited, classes, instead) {
  const isDeclined = Date.now() - load('push-declined', 0) < QUIET_MS;
  if (isDeclined || !status.key || barrier() === 'server' || (isOn() && !status.busy)) {
    return h('div', { hidden: true });
  }
  const why = barrier() || status.failure;
  const accept = button(t('push.accept'), turnOn, { icon: 'bell', 'aria-busy': status.busy });
  const action = barrier() ? instead : accept;
  const advice = !action && h('span', {}, t(`push.instead.${awaited}`));
  const words = why
    ? [t(`push.no.${why}`), advice]
    : t(`push.offer.${state.view?.turn_seconds ? 'clock' : awaited}`);
  return h(
    'div.push-offer',
    { class: classes },
    h('p', { role: 'status' }, words),
    action,
    iconButton('close', t('push.decline'), decline),
  );
}
