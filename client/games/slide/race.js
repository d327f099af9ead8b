// The sliding puzzle in a race. See ../game.js for these exports.

/** @import { Lane } from '../../net/protocol.js' */
/** @import { Game, Run } from '../game.js' */
import { t } from '../../i18n.js';
import { state, update } from '../../state/store.js';
import { h } from '../../views/dom.js';
import { problemText } from '../../views/words.js';
import { hintButton, narration, square } from '../parts.js';
import { moveText, picture, playable } from './board.js';
import { after, isSolved, tileGoing } from './rules.js';

export { help } from './help.js';
export { panel, par } from './shortest.js';

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

/** @param {Run} run */
const shown = (run) => after(run.board, run.pending);

/**
 * Sends a row tile by tile, so that the lane's moves can be compared with the shortest solution.
 * @param {Run} run
 * @param {number[]} tiles
 */
function slide(run, tiles) {
  update({ refusal: null });
  for (const tile of tiles) {
    if (!isSolved(shown(run.latest() ?? run))) run.play(String(tile));
  }
}

/** @param {Run} run */
export const board = (run) =>
  square(
    playable(
      () => shown(run.latest() ?? run),
      (tiles) => slide(run, tiles),
      Number(run.hint),
    ),
  );

/** @param {Run} run @param {KeyboardEvent} event */
export function key(run, event) {
  const way = ARROWS[event.key];
  if (!way || event.ctrlKey || event.metaKey || event.altKey) return false;
  const tile = tileGoing(shown(run), ...way);
  if (tile) slide(run, [tile]);
  return true;
}

/** @param {Run} run */
function remark(run) {
  if (state.refusal) return problemText(state.refusal);
  if (isSolved(shown(run))) return h('mark', {}, t('slide.in_order'));
  if (run.hint) return h('mark', {}, t('slide.hint', { tile: run.hint }));
  return run.moves ? t('slide.moves', { count: run.moves }) : t('slide.begin');
}

/** @param {Run} run */
export const controls = (run) =>
  h(
    'div.dock.slide-dock',
    {},
    h('p.remark', { role: 'status', class: state.refusal && 'refusal' }, remark(run)),
    run.askHint && h('div.tools', {}, hintButton(run)),
    narration(moveText(shown(run))),
  );

/** @type {Game['boards']} */
export function boards(_, lanes) {
  // By itself, a solved board tells nothing.
  if (lanes.length === 1 && lanes[0].solved) return null;
  /** @param {Lane & { label: string }} lane */
  const figure = ({ label, board, moves }) =>
    h(
      'figure.group',
      {},
      h('figcaption', {}, label),
      board && picture(board),
      h('p.muted', {}, t('slide.moves', { count: moves })),
    );
  return h('div.card.slide-pair', {}, lanes.map(figure));
}

/** @type {Game['grid']} */
export function grid({ size }, { board, moves }) {
  /** @type {string[]} */
  const marks = board.tiles.map((/** @type {number} */ tile, /** @type {number} */ cell) =>
    tile === cell + 1 ? '🟩' : tile ? '🟨' : '⬜',
  );
  const rows = Array.from({ length: size }, (_, y) => marks.slice(y * size, (y + 1) * size));
  return [t('slide.moves', { count: moves }), ...rows.map((row) => row.join(''))];
}

/** @type {Game['tally']} */
export const tally = { by: 'minutes', best: 'low' };
