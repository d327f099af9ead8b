// The screen that follows a player's link: it checks the link, asks if need be, and changes player.

/** @import { Player } from './probe.js' */
/** @import { Tree } from '../views/dom.js' */
import { t } from '../i18n.js';
import { cookie } from '../state/identity.js';
import { go } from '../state/router.js';
import { player, restart } from '../state/session.js';
import { load, save, wipe } from '../state/storage.js';
import { prefer, state, update } from '../state/store.js';
import { h } from '../views/dom.js';
import { loading } from '../views/lazy.js';
import { button, dots, link, notice } from '../views/parts.js';
import { isolate } from '../views/words.js';
import { offer, offered } from './arrival.js';
import { copyOwnLink, ownToken, readName, readToken, settle } from './link.js';
import { probe } from './probe.js';

/** @type {{ draw: () => Tree }} Made anew for each link, so that a late answer changes nothing. */
let step = { draw: loading };

const ownName = () => isolate(state.prefs.name.trim() || (state.welcome?.player.name ?? ''));

export function opened() {
  const arrival = offered;
  offer(null);
  if (arrival) follow(arrival.link, arrival.back);
  else if (state.route.hash !== 'me/done') go('#device', true);
}

export function draw() {
  if (state.route.hash !== 'me/done') return step.draw();
  if (!state.welcome) return loading();
  const home = link('', 'button primary', t('action.home'));
  return notice(t('device.done', { name: ownName() }), h('p', {}, t('device.done.about')), home);
}

/** @param {string} text @param {string} [back] */
async function follow(text, back) {
  const mine = { draw: () => notice(t('device.checking'), dots()) };
  step = mine;
  update();
  /** @param {() => Tree} draw */
  const show = (draw) => {
    mine.draw = draw;
    update();
  };
  const leave = () => button(t(back ? 'action.cancel' : 'action.home'), () => go(back ?? '', true));
  /** @param {'link' | 'server' | 'storage'} cause */
  const fail = (cause) => {
    const retry = () => cause === 'server' && button(t('action.retry'), () => follow(text, back));
    const why = () => h('p', {}, t(`device.failed.${cause}`));
    show(() => notice(t('device.failed'), why(), retry(), leave()));
  };

  const [token, own] = [readToken(text), ownToken()];
  if (!token) return fail('link');
  if (token === own) return go(back || '#me/done', true);
  const players = await Promise.all([probe(token), own ? probe(own) : null]).catch(() => null);
  if (step !== mine || state.route.hash !== 'me') return;
  if (!players) return fail('server');
  const [found, present] = players;
  if (!found) return fail('link');
  const name = readName(text);
  const next = name && !found.isNamed ? { ...found, name, isNamed: true } : found;
  const change = async () => {
    if (!become(next)) return fail('storage');
    await cookie('PUT', next.token);
    restart(back || '#me/done');
  };
  if (!present?.hasGames) return change();
  show(() =>
    notice(
      t('device.ask', { name: isolate(next.name) }),
      h('p', {}, t('device.ask.about', { name: ownName() })),
      button(t('device.ask.copy', { name: ownName() }), copyOwnLink, { icon: 'copy' }),
      button(t('device.ask.yes'), change, { class: 'primary' }),
      button(t('action.cancel'), () => go(back ?? '', true), { class: 'quiet' }),
    ),
  );
}

/**
 * Keeps the browser's settings. Drafts and unconfirmed moves go, or they would be played for the
 * new player.
 * @param {Player} player
 * @returns Whether it could be stored.
 */
function become({ token, name, isNamed }) {
  if (!save('linked', load('linked', false))) return false;
  player.close();
  wipe('token', 'prefs', 'solver');
  prefer({ name: isNamed ? name : '' });
  settle();
  return save('token', token);
}
