// A board to play on, or to look at. Tiles are drawn in the order of their numbers, so they glide.

/** @import { Board } from './rules.js' */
import { t } from '../../i18n.js';
import { h } from '../../views/dom.js';
import { steered } from '../parts.js';
import { dragging, dragOn } from './drag.js';
import { goal, placeOf, pushOf } from './rules.js';

/** @param {Board} board */
const numbersOf = ({ size }) => goal(size).tiles.slice(0, -1);

/** @param {Board} board @param {number} tile @param {number} [marked] */
function look(board, tile, marked) {
  const { x, y } = placeOf(board, tile);
  const classes = [board.tiles[tile - 1] === tile && 'placed', tile === marked && 'marked'];
  return { class: classes, '--x': x, '--y': y };
}

/** The tiles row by row. @param {Board} board */
function rowsText({ size, tiles }) {
  const words = tiles.map((tile) => tile || t('slide.gap'));
  const rows = Array.from({ length: size }, (_, y) => words.slice(y * size, (y + 1) * size));
  return rows.map((row) => row.join(' ')).join('; ');
}

/** @param {Board} board @param {number} tile 0 for the gap. */
function tileText(board, tile) {
  const { x, y } = placeOf(board, tile);
  return t('slide.tile', { tile: tile || t('slide.gap'), row: y + 1, column: x + 1 });
}

/** The board that was drawn last, and the words for how it came about. */
let latest = { tiles: /** @type {number[]} */ ([]), text: '' };

/** Where the tiles that moved are now or, for another board altogether, all of it. @param {Board} board */
export function moveText(board) {
  const { size, tiles } = board;
  const moved = tiles.filter((tile, cell) => tile && tile !== latest.tiles[cell]);
  if (moved.length) {
    const places = [...moved, 0].map((tile) => tileText(board, tile));
    latest = { tiles, text: moved.length < size ? places.join('; ') : rowsText(board) };
  }
  return latest.text;
}

/**
 * @param {Board} board It may lack its last cells, while it is being typed.
 * @param {number} [marked] The tile that moves next.
 */
export function picture(board, marked) {
  const { size, tiles } = board;
  return h(
    'div.slide-tray',
    { key: size, role: 'img', 'aria-label': rowsText(board), '--size': size },
    h(
      'div.slide-board',
      {},
      numbersOf(board).map(
        (tile) => tiles.includes(tile) && h('span.slide-tile', look(board, tile, marked), tile),
      ),
    ),
  );
}

/**
 * @param {() => Board} current
 * @param {(tiles: number[]) => void} slide
 * @param {number} [marked]
 */
export function playable(current, slide, marked) {
  const board = current();
  const drag = dragOn(board);
  /** @param {number} tile */
  function drawn(tile) {
    const props = look(board, tile, marked);
    if (drag?.tiles.includes(tile)) {
      props['--x'] += drag.dx * drag.part;
      props['--y'] += drag.dy * drag.part;
      props.class.push('held');
    }
    const { tiles } = pushOf(board, tile);
    /** Acts only on a click from the keyboard, whose `detail` is 0. @param {Event} event */
    const onclick = (event) => /** @type {UIEvent} */ (event).detail || slide(tiles);
    const tabindex = tiles.length ? 0 : -1;
    const control = { type: 'button', 'aria-label': tileText(board, tile), tabindex, onclick };
    return h('button.slide-tile', { ...props, ...control }, tile);
  }
  return h(
    'div.slide-tray.live',
    { ...steered(t('slide.title')), '--size': board.size },
    h('div.slide-board', dragging(current, slide), numbersOf(board).map(drawn)),
  );
}
