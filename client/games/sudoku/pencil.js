// The player's lane: the grid with their unconfirmed moves, their notes, and the way back.
//
// A written digit only hides itself in its peers' notes, so they are back once it is gone.

/** @import { Run } from '../game.js' */
/** @import { Candidate } from './cells.js' */
import { after, CELLS, candidatesIn, moveOf, PEERS } from './cells.js';

/**
 * @typedef {{ cell: number, symbol: string, marks: Record<number, string> }} Change What to put back.
 * @typedef {{ marks: string[], changes: Change[] }} Kept
 */

const MOST_UNDONE = 200;

/** @param {Run} run */
export const gridOf = ({ board, pending }) => after(board.grid, pending);

/** @param {Run} run @returns {Kept} */
const keptOf = ({ kept }) => kept ?? { marks: CELLS.map(() => ''), changes: [] };

/** The peer whose written digit hides this note, if any. @param {string} puzzle @param {string} grid @param {number} cell @param {string} digit */
const hider = (puzzle, grid, cell, digit) =>
  PEERS[cell].find((peer) => grid[peer] === digit && puzzle[peer] === '.');

/** For each cell, the notes that show. @param {Run} run */
export function notesOf(run) {
  const grid = gridOf(run);
  return keptOf(run).marks.map((marks, cell) =>
    [...marks].filter((digit) => hider(run.board.puzzle, grid, cell, digit) === undefined).join(''),
  );
}

/** @param {Run} run @param {number} cell @param {string} symbol @param {string[]} marks */
function change(run, cell, symbol, marks) {
  const [kept, was] = [keptOf(run), gridOf(run)[cell]];
  const changed = CELLS.filter((at) => marks[at] !== kept.marks[at]);
  if (symbol === was && !changed.length) return;
  const back = {
    cell,
    symbol: was,
    marks: Object.fromEntries(changed.map((at) => [at, kept.marks[at]])),
  };
  run.keep({ marks, changes: [...kept.changes, back].slice(-MOST_UNDONE) });
  if (symbol !== was) run.play(moveOf(cell, symbol));
}

/**
 * Erasing takes the digit, or else the cell's notes.
 * @param {Run} run @param {number} cell @param {string} symbol
 * @param {Candidate[]} [ruledOut] Notes to cross out in the same change.
 */
export function write(run, cell, symbol, ruledOut = []) {
  const marks = [...keptOf(run).marks];
  if (symbol === '.' && gridOf(run)[cell] === '.') marks[cell] = '';
  for (const { cell, digit } of ruledOut) marks[cell] = marks[cell].replace(String(digit), '');
  change(run, cell, symbol, marks);
}

/**
 * @param {Run} run @param {number} cell @param {string} digit
 * @returns The peer that keeps the note from showing, if any.
 */
export function note(run, cell, digit) {
  const [grid, marks] = [gridOf(run), [...keptOf(run).marks]];
  if (grid[cell] !== '.') return undefined;
  const peer = hider(run.board.puzzle, grid, cell, digit);
  const others = marks[cell].replace(digit, '');
  const isShown = others !== marks[cell] && peer === undefined;
  marks[cell] = isShown ? others : [...others, digit].sort().join('');
  change(run, cell, '.', marks);
  return peer;
}

/** Notes every candidate in the cells that show no notes. @param {Run} run */
export function noteAll(run) {
  const [cell, shown, { marks }] = [gridOf(run).indexOf('.'), notesOf(run), keptOf(run)];
  const all = candidatesIn(run.board.puzzle).map((every, at) => (shown[at] ? marks[at] : every));
  if (cell >= 0) change(run, cell, '.', all);
}

/** @param {Run} run @returns The cell that was changed back, if any. */
export function undo(run) {
  const { marks, changes } = keptOf(run);
  const back = changes[changes.length - 1];
  if (!back) return null;
  run.keep({ marks: marks.map((now, at) => back.marks[at] ?? now), changes: changes.slice(0, -1) });
  if (gridOf(run)[back.cell] !== back.symbol) run.play(moveOf(back.cell, back.symbol));
  return back.cell;
}
