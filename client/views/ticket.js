// The ways into a room: its code, its QR code and its link.

/** @import { Child } from './dom.js' */
import { t } from '../i18n.js';
import { address } from '../net/http.js';
import { reachOf } from '../reach.js';
import { h } from './dom.js';
import { button, tiles } from './parts.js';
import { copy, roomLink, share } from './share.js';

/** @param {{ room: string }} place */
export const qr = ({ room }) =>
  h('img.qr', {
    src: address(`api/qr?link=${encodeURIComponent(roomLink(room))}`),
    alt: t('invite.qr'),
  });

/**
 * Who cannot open the link, and what the server's host can do about that.
 * @param {{ room: string }} place
 * @param {{ isForGuests?: boolean }} [screen] Guests need only know which Wi-Fi to be on.
 */
export function localWarning({ room }, { isForGuests } = {}) {
  const link = new URL(roomLink(room));
  // Under https a proxy has this port, and the server most likely has its usual one.
  const port = link.protocol === 'http:' ? link.port || 80 : 8080;
  /** @param {string} key @param {string} command */
  const way = (key, command) => [h('span', {}, t(key)), h('code', {}, command + port)];
  const tunnel = isForGuests ? [] : way('invite.tunnel', 'tailscale funnel ');
  const advice = {
    machine: way('invite.local', 'bullpen serve --listen 0.0.0.0:'),
    network: t('invite.network'),
    internet: null,
  }[reachOf(link)];
  return advice && h('p.callout', {}, advice, tunnel);
}

/**
 * @param {{ room: string }} place
 * @param {{ terms: Child, sentence: string, primary?: boolean }} about `sentence` is shared with
 *   the link, and `primary` says that sharing is the next thing to do.
 */
export function ticket(place, { terms, sentence, primary }) {
  const url = roomLink(place.room);
  return h(
    'section.card.ticket',
    {},
    h('div.group', {}, h('h2', {}, t('invite.code')), tiles(place.room), terms),
    qr(place),
    h('input', {
      value: url,
      readonly: true,
      'aria-label': t('invite.link'),
      onfocus: (event) => event.currentTarget.select(),
    }),
    h(
      'div.buttons',
      {},
      button(t('share.share'), () => share(`${sentence} ${url}`), {
        icon: 'share',
        class: primary && 'primary',
      }),
      button(t('invite.copy'), () => copy(url), { icon: 'copy' }),
    ),
  );
}
