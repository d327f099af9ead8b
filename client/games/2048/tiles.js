// A board's tiles, and their glide from the board before.

/** @import { Board } from './rules.js' */
import { t } from '../../i18n.js';
import { h } from '../../views/dom.js';
import { spoken } from '../../views/parts.js';
import { DIRECTIONS, isSame, play, slide } from './rules.js';

/** @typedef {{ board: Board, move?: string, sources?: number[][] }} Frame And what led to it. */

/** @type {Frame | null} */
let latest = null;

/** @param {number} tile */
const looks = (tile) => [`power-${Math.min(Math.log2(tile), 12)}`, `digits-${`${tile}`.length}`];

/** @param {number} tile */
export const piece = (tile) => h('b.piece', { class: looks(tile) }, tile);

/** @param {Frame} frame @param {number} at */
function contents({ board: { cells, rng }, sources }, at) {
  const tile = cells[at];
  if (!tile) return spoken(t('2048.empty'));
  if (!sources) return piece(tile);
  // A new key for each move starts the animations afresh.
  const from = (/** @type {number} */ source) => ({
    key: rng,
    '--across': (source % 4) - (at % 4),
    '--down': (source >> 2) - (at >> 2),
  });
  const [source, other] = sources[at];
  if (sources[at].length === 1) {
    return h('b.piece.glides', { class: looks(tile), ...from(source) }, tile);
  }
  const half = (/** @type {number} */ source) =>
    h('i.piece.glides', {
      class: looks(tile / 2),
      'aria-hidden': true,
      'data-tile': tile / 2,
      ...from(source),
    });
  const halves = sources[at].length ? [half(source), half(other)] : [];
  const arrival = halves.length ? 'merged' : 'new';
  return [...halves, h('b.piece', { key: rng, class: [...looks(tile), arrival] }, tile)];
}

/** @param {Frame} frame @param {string} label */
export function tiles(frame, label) {
  /** @param {number} first */
  const row = (first) =>
    [0, 1, 2, 3].map((i) => h('div', { role: 'cell' }, contents(frame, first + i)));
  return h(
    'div.merging',
    { role: 'table', 'aria-label': label },
    [0, 4, 8, 12].map((first) => h('div', { role: 'row' }, row(first))),
  );
}

/**
 * The board in play. It glides if one move leads there from the one that was drawn last, whoever
 * made that move.
 * @param {Board} board
 */
export function frameOf(board) {
  if (!latest || !isSame(board, latest.board)) {
    const before = latest?.board;
    const move = before && DIRECTIONS.find((direction) => isSame(board, play(before, direction)));
    latest = { board, move, sources: move ? slide(before.cells, move)?.sources : undefined };
  }
  return latest;
}

/** What the move did or, with none, where each tile is. @param {Frame} frame */
export function moveText({ board: { cells }, move, sources }) {
  /** @param {number} at */
  const placed = (at) =>
    t('2048.tile', { tile: cells[at], row: (at >> 2) + 1, column: (at % 4) + 1 });
  const taken = [...cells.keys()].filter((at) => cells[at]);
  if (!sources) return taken.map(placed).join('; ');
  /** @param {number} count How many tiles it was made of. */
  const madeOf = (count) =>
    taken
      .filter((at) => sources[at].length === count)
      .map(placed)
      .join('; ');
  const facts = { move: t(`2048.move.${move}`), merged: madeOf(2), dealt: madeOf(0) };
  return t(facts.merged ? '2048.said.merged' : '2048.said', facts);
}
