// 2048 in a race. See ../game.js for these exports.

/** @import { Game, Run } from '../game.js' */
/** @import { Board } from './rules.js' */
import { language, t } from '../../i18n.js';
import { state, update } from '../../state/store.js';
import { h } from '../../views/dom.js';
import { drawing } from '../../views/icons.js';
import { button } from '../../views/parts.js';
import { problemText } from '../../views/words.js';
import { figure, hintButton, myLane, narration, square, steered } from '../parts.js';
import { askBest, best } from './best.js';
import { ahead, isStuck, play } from './rules.js';
import { swipes } from './swipe.js';
import { frameOf, moveText, piece, tiles } from './tiles.js';
import { isWatching, stopWatching, watch } from './watch.js';

/** @type {Record<string, { keys: string[], path: string }>} In the order of their buttons. */
const ARROWS = {
  L: { keys: ['ArrowLeft', 'KeyA'], path: 'M20 12H4M11 5l-7 7 7 7' },
  U: { keys: ['ArrowUp', 'KeyW'], path: 'M12 20V4M5 11l7-7 7 7' },
  D: { keys: ['ArrowDown', 'KeyS'], path: 'M12 4v16M5 13l7 7 7-7' },
  R: { keys: ['ArrowRight', 'KeyD'], path: 'M4 12h16M13 5l7 7-7 7' },
};

/** @param {Run} run @param {string} direction */
function move(run, direction) {
  if (isWatching(run)) return stopWatching();
  if (!play(ahead(run), direction)) return;
  update({ refusal: null });
  run.play(direction);
}

/** @param {Run} run @param {KeyboardEvent} event */
export function key(run, { key, code, ctrlKey, metaKey, altKey }) {
  const pressed = (/** @type {string} */ name) => name === key || name === code;
  const direction = Object.keys(ARROWS).find((it) => ARROWS[it].keys.some(pressed));
  if (!direction || ctrlKey || metaKey || altKey) return false;
  move(run, direction);
  return true;
}

/** @param {string} term @param {number} score */
const points = (term, score) => figure(term, score.toLocaleString(language));

/** @param {Run} run */
export function board(run) {
  const shown = ahead(run);
  const frame = frameOf(shown);
  const score = points(myLane(run.race)?.hints ? '2048.score.helped' : '2048.score', shown.score);
  const label = t('2048.board');
  return h(
    'div.swipes.rapid',
    { ...swipes((direction) => move(run, direction)), key: run.race.room, mounted: askBest },
    h('dl.figures', {}, score, points('2048.best', best())),
    square(h('div', steered(label), tiles(frame, label))),
    narration(!isWatching(run) && moveText(frame)),
  );
}

/** @param {Run} run */
function remark(run) {
  const shown = ahead(run);
  const tile = Math.max(...shown.cells);
  if (isStuck(shown)) return h('mark', {}, t('2048.stuck'));
  if (isWatching(run)) return h('mark', {}, t('2048.watching'));
  if (run.hint) return h('mark', {}, t(`2048.hint.${run.hint}`));
  return tile >= 2048 ? h('mark', {}, t('2048.made', { tile })) : t('2048.tip');
}

/** @param {Run} run */
export function controls(run) {
  const { refusal } = state;
  const watching = isWatching(run);
  const arrow = (/** @type {string} */ direction) =>
    h(
      'button.button.key',
      {
        type: 'button',
        class: run.hint === direction && !watching && 'primary',
        'aria-label': t(`2048.move.${direction}`),
        onclick: () => move(run, direction),
      },
      drawing(ARROWS[direction].path),
    );
  const show =
    run.askHint &&
    run.race.kind === 'practice' &&
    button(
      t(watching ? '2048.watch.stop' : '2048.watch'),
      watching ? stopWatching : () => watch(run),
      {
        icon: watching ? 'pause' : 'play',
        'aria-keyshortcuts': 'P',
      },
    );
  return h(
    'div.dock.arrows',
    {},
    h(
      'p.remark',
      { role: 'status', class: refusal && 'refusal' },
      refusal ? problemText(refusal) : remark(run),
    ),
    h('div.keypad.rapid', { '--columns': 4 }, Object.keys(ARROWS).map(arrow)),
    run.askHint && h('div.tools', {}, hintButton(run), show),
  );
}

/** @type {Game['boards']} */
export function boards(_, lanes) {
  /** @param {{ label: string, board?: Board }} lane */
  const one = ({ label, board }) =>
    board && h('figure', {}, h('figcaption', {}, label), tiles({ board }, label));
  return h('div.merged-boards', {}, lanes.map(one));
}

/** @type {Required<Game>['decider']} */
export function decider({ elapsed_ms, seconds }, lanes) {
  const [ended, limit] = [elapsed_ms ?? 0, 1000 * (seconds ?? 0)];
  // Bots play on only if every person finished. The host or the clock stops them with the rest.
  const wereDone = lanes.every((lane) => lane.bot || lane.ghost || lane.done || lane.sits_out);
  const ranOn = lanes.some((lane) => lane.bot && (lane.time_ms ?? limit) > ended);
  return wereDone && ranOn && h('p.callout', {}, t('2048.played_out'));
}

/** @type {Game['grid']} */
export const grid = (_, { board }) =>
  board ? [t('2048.highest', { tile: Math.max(...board.cells) })] : [];

/** @type {Game['tally']} */
export const tally = { by: 'scores', best: 'high' };

/** @type {Game['playedOut']} */
export const playedOut = ({ board }) => Boolean(board && isStuck(board));

/** @type {Game['help']} */
export const help = (_, { alone, hints }) =>
  h(
    'div.group',
    {},
    h('p', {}, t('2048.how.slide')),
    h('p.merging-sum', {}, piece(2), '+', piece(2), '=', piece(4)),
    h('p', {}, t('2048.how.merge')),
    h('p', {}, t('2048.how.goal')),
    !alone && h('p', {}, t('2048.how.race')),
    alone && !hints && h('p', {}, t('2048.how.daily')),
    hints && h('p.muted', {}, t('2048.how.hints')),
  );
