// Pieces of a board and its controls that games share. Their styles are in styles/dock.css.

/** @import { Child } from '../views/dom.js' */
/** @import { Run } from './game.js' */
import { t } from '../i18n.js';
import { h } from '../views/dom.js';
import { button } from '../views/parts.js';

/** @param {HTMLElement} arena */
function measure(arena) {
  const fit = () =>
    arena.style.setProperty('--side', `${Math.min(arena.clientWidth, arena.clientHeight)}px`);
  new ResizeObserver(fit).observe(arena);
}

/**
 * The largest square that the controls leave room for. Its length is the CSS variable `--side`.
 * @param {Child} board
 */
export const square = (board) => h('div.arena.rapid', { key: 'arena', mounted: measure }, board);

/**
 * The props of a board that is played by the arrow keys. It has the focus when its screen opens,
 * and a screen reader passes the keys on to it.
 * @param {string} label
 */
export const steered = (label) => ({
  role: 'application',
  'aria-label': label,
  tabindex: 0,
  'data-board': '',
});

/** Tells a screen reader what a move did. @param {...unknown} sentences */
export const narration = (...sentences) =>
  h('p.spoken', { role: 'status' }, sentences.filter(Boolean).join(' '));

/** @param {Partial<Pick<Run, 'askHint' | 'hinting'>>} run */
export const hintButton = ({ askHint, hinting }) =>
  askHint &&
  button(t('action.hint'), askHint, {
    icon: 'hint',
    'aria-keyshortcuts': 'H',
    'aria-busy': hinting,
  });

/** One of a `dl.figures`. @param {string} term The key of a text. @param {string} value */
export const figure = (term, value) => h('div', {}, h('dt', {}, t(term)), h('dd', {}, value));

/** @param {import('../net/protocol.js').Race} race */
export const myLane = (race) => (race.you === null ? null : race.lanes[race.you]);
