// Draws the state's screen, and the frame around it.

import { howToPlay } from '../games/codes/lazy.js';
import { bounds, hasPegs } from '../games/codes/words.js';
/** @import { Screen } from '../state/screen.js' */
import { isGame } from '../games/list.js';
import { has, language, t } from '../i18n.js';
import { isWithPerson, toMove } from '../state/history.js';
/** @import { Loss } from '../state/outbox.js' */
import { clearLoss, losses } from '../state/outbox.js';
import { setupOf } from '../state/setups.js';
import { state } from '../state/store.js';
import { keepAwake } from './awake.js';
import { dialog, holdFocus, openDialog } from './dialog.js';
import { h, patch } from './dom.js';
import { icon } from './icons.js';
import { lazy, loading, part, reload, withStyles } from './lazy.js';
import { iconButton, link, mascot, notice, spoken } from './parts.js';
import { roundCall } from './round-call.js';
import { settleTaps } from './taps.js';
import { problemText } from './words.js';

const settings = lazy(async () => (await import('./settings.js')).settings, part);

/** @returns {Screen} */
function current() {
  const { failure, screen } = state;
  if (!failure) return screen ?? { draw: loading };
  const way = failure.code === 'network' ? reload() : link('', 'button primary', t('action.home'));
  return { draw: () => notice(problemText(failure), way) };
}

/** The other games in which a person waits for the player. */
const elsewhere = () =>
  toMove().filter((game) => isWithPerson(game) && game.room !== state.route.room);

function badge() {
  const games = elsewhere();
  const count = games.length;
  if (!count || !(state.route.room || state.route.hash)) return null;
  const path = count === 1 ? `r/${games[0].room}` : '#games';
  const number = h('span', { 'aria-hidden': true }, count);
  return link(path, 'elsewhere', icon('bell'), number, spoken(t('turn.elsewhere', { count })));
}

function header() {
  const help = () => current().help?.() ?? howToPlay({ ...setupOf('friend'), mode: 'duel' });
  return h(
    'header',
    {},
    link('', 'brand', mascot(), 'bullpen'),
    badge(),
    current().tools?.(),
    iconButton('help', t('how.title'), () => openDialog('how.title', help)),
    iconButton('settings', t('settings.title'), () => openDialog('settings.title', settings)),
  );
}

/** @param {Loss} loss */
function lossNotice({ room, count, why }) {
  const words = `${t('lost.count', { count })} ${t(`lost.${why}`)}`;
  return h(
    'div.callout.loss',
    { key: room },
    room === state.route.room ? h('p', {}, words) : link(`r/${room}`, '', words),
    iconButton('close', t('lost.close'), () => clearLoss(room)),
  );
}

function messages() {
  const { toast, view, link, welcome } = state;
  const trouble = link === 'reconnecting' && !welcome ? 'offline' : link;
  const text =
    toast &&
    (typeof toast === 'string' ? t(toast) : problemText(toast, view ? bounds(view.rules) : {}));
  return h(
    'div.messages',
    { role: 'status', 'aria-atomic': false },
    ['reconnecting', 'blocked'].includes(link) && h('p.toast', {}, t(`link.${trouble}`)),
    text && h('p.toast', {}, text),
    h('p.spoken', {}, current().commentary?.()),
  );
}

/** The game that the screen is about. */
function subject() {
  const game = state.race?.game ?? state.route.hash.split('/')[1];
  return t(isGame(game) && has(`${game}.title`) ? `${game}.title` : 'app.game');
}

function title() {
  const [call, count] = [current().call?.(), elsewhere().length];
  const prefix = count ? `(${count}) ` : '';
  if (call) return `${prefix}● ${call} · bullpen`;
  if (!count) return `bullpen · ${subject()}`;
  return `${prefix}${state.route.room ? t('turn.elsewhere', { count }) : t('turn.yours')} · bullpen`;
}

export const prefersDark = matchMedia('(prefers-color-scheme: dark)');

function dress() {
  const root = document.documentElement;
  const { theme } = state.prefs;
  const shade = theme === 'auto' ? (prefersDark.matches ? 'dark' : 'light') : theme;
  // Setting it restyles every element, even when it stays the same.
  if (root.lang !== language) root.lang = language;
  root.classList.toggle('pegs', hasPegs());
  if (hasPegs()) withStyles(Promise.resolve(), 'games/codes/pegs').catch(() => {});
  if (document.title !== title()) document.title = title();
  if (root.dataset.theme === shade) return;
  root.dataset.theme = shade;
  const paper = getComputedStyle(root).getPropertyValue('--paper');
  document.querySelector('meta[name=theme-color]')?.setAttribute('content', paper);
}

/** @param {Element} root */
export function draw(root) {
  const before = root.querySelector('main');
  dress();
  const lost = h('div', { 'aria-live': 'polite' }, losses().map(lossNotice), roundCall());
  patch(root, h('div', {}, header(), lost, current().draw(), messages(), dialog()).children);
  holdFocus();
  if (before && !before.isConnected) {
    scrollTo(0, 0);
    const first = root.querySelector('[data-board]') ?? root.querySelector('h1');
    if (first instanceof HTMLElement) first.focus({ preventScroll: true });
  }
  settleTaps();
  keepAwake();
}
