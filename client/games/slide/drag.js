// Taps and drags on the board. They go by cells, since a tile may still be gliding out of the way.

/** @import { Board } from './rules.js' */
import { update } from '../../state/store.js';
import { pushOf } from './rules.js';

/** In cells: a drag that ends so far along is a move, and one that never gets so far is a tap. */
const FAR_ENOUGH = 0.3;
/** In CSS pixels: however small the cells are, a finger that strays no further has tapped. */
const TAP = 24;

/**
 * The finger that is down: where it began, on which board, and how far it has pushed.
 * @type {(ReturnType<typeof pushOf> & { pointer: number, x: number, y: number, on: string,
 *   part: number, strayed: boolean }) | null}
 */
let drag = null;

/** The drag, unless a key or another tab has changed the board under it. @param {Board} board */
export const dragOn = (board) => (drag?.on === String(board.tiles) ? drag : null);

/**
 * The handlers of a board.
 * @param {() => Board} current A second finger may come down before the first one's move is drawn.
 * @param {(tiles: number[]) => void} slide
 */
export function dragging(current, slide) {
  /** @param {PointerEvent} event */
  function cellsOf({ currentTarget, clientX, clientY }) {
    const box = /** @type {Element} */ (currentTarget).getBoundingClientRect();
    const scale = current().size / box.width;
    return { x: (clientX - box.left) * scale, y: (clientY - box.top) * scale, scale };
  }

  function release() {
    const ended = dragOn(current());
    drag = null;
    if (ended && (!ended.strayed || ended.part >= FAR_ENOUGH)) slide(ended.tiles);
    update();
  }

  /** @param {PointerEvent} event */
  function onpointerdown(event) {
    if (event.button) return;
    release();
    const [board, { x, y }] = [current(), cellsOf(event)];
    const push = pushOf(board, board.tiles[Math.floor(y) * board.size + Math.floor(x)]);
    const { pointerId: pointer } = event;
    drag = { ...push, pointer, x, y, on: String(board.tiles), part: 0, strayed: false };
    /** @type {Element} */ (event.currentTarget).setPointerCapture(pointer);
  }

  /** @param {PointerEvent} event */
  function onpointermove(event) {
    if (drag?.pointer !== event.pointerId) return;
    const { x, y, scale } = cellsOf(event);
    drag.strayed ||= Math.hypot(x - drag.x, y - drag.y) > Math.max(FAR_ENOUGH, TAP * scale);
    drag.part = Math.min(Math.max((x - drag.x) * drag.dx + (y - drag.y) * drag.dy, 0), 1);
    update();
  }

  /** @param {PointerEvent} event */
  function onpointerup({ pointerId }) {
    if (drag?.pointer === pointerId) release();
  }

  function onpointercancel() {
    drag = null;
    update();
  }

  return /** @type {{}} */ ({ onpointerdown, onpointermove, onpointerup, onpointercancel });
}
