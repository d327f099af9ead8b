// A grid on the page.

/** @import { Candidate, Step } from './cells.js' */
import { t } from '../../i18n.js';
import { h } from '../../views/dom.js';
import { CELLS, candidatesIn, clashesIn, holds, PEERS, placeOf } from './cells.js';

/**
 * @typedef {object} Look
 * @property {string} puzzle
 * @property {string} grid
 * @property {string[]} [marks] For each cell, its small digits.
 * @property {number | null} [cursor]
 * @property {(cell: number) => void} [select] Makes it a control.
 * @property {(cell: number) => boolean} [lit] The cells to look at.
 * @property {(cell: number) => boolean} [wrong] Marked in place of the digits that clash.
 * @property {boolean} [inPlay] Whether it has the focus when its screen opens.
 * @property {Step} [step] To draw on it.
 * @property {number} [rows] How many to draw, if not all.
 */

/**
 * The grid on which the last of `steps` is drawn, with the candidates that the others have left.
 * @param {string} grid
 * @param {Step[]} steps
 */
export function stepLook(grid, steps) {
  const step = steps[steps.length - 1];
  const removed = steps.slice(0, -1).flatMap(({ removes }) => removes);
  const isPlain = /hidden_single|full_house/.test(step.technique) && !removed.length;
  /** @param {number} cell */
  const lit = (cell) => step.cells.includes(cell) || step.houses.some((it) => holds(it, cell));
  return { grid, step, lit, cursor: null, marks: isPlain ? [] : candidatesIn(grid, removed) };
}

/** Joins a chain's candidates. A dashed link leads from a true one to a false one. @param {Step} step */
function links({ technique, marks }) {
  /** @param {Candidate} candidate */
  const point = ({ cell, digit }) => {
    const x = (cell % 9) * 6 + ((digit - 1) % 3) * 2 + 1;
    return `${x} ${Math.floor(cell / 9) * 6 + Math.floor((digit - 1) / 3) * 2 + 1}`;
  };
  if (!/chain|skyscraper|kite/.test(technique) || marks.length % 2) return null;
  if (!technique.includes('chain') && marks.length > 4) return null;
  const paths = marks
    .slice(1)
    .map((mark, i) =>
      h('path', { d: `M${point(marks[i])}L${point(mark)}`, class: i % 2 && 'weak' }),
    );
  return h('svg', { viewBox: '0 0 54 54', 'aria-hidden': true }, paths);
}

/** @param {Look} look */
export function drawGrid({
  puzzle,
  grid,
  marks,
  cursor = null,
  select,
  lit,
  wrong,
  step,
  inPlay,
  rows = 9,
}) {
  const clashing = new Set(clashesIn(grid).flatMap(({ cells }) => cells));
  const chosen = String(step?.places?.digit ?? (cursor === null ? '' : grid[cursor]));
  /** @param {number} cell @param {string} digit */
  const drawMark = (cell, digit) => {
    /** @param {Candidate} mark */
    const isHere = (mark) => mark.cell === cell && mark.digit === Number(digit);
    const role = step?.removes.some(isHere) ? 'removed' : step?.marks.some(isHere) && 'used';
    const at = Number(digit) - 1;
    const place = { '--row': Math.floor(at / 3) + 1, '--column': (at % 3) + 1 };
    return h('i', { class: role || (digit === chosen && 'equal'), ...place }, digit);
  };
  /** @param {number} cell */
  const drawCell = (cell) => {
    const isPlaced = step?.places?.cell === cell;
    const digit = isPlaced ? chosen : grid[cell].replace('.', '');
    const small = digit ? [] : [...(marks?.[cell] ?? '')];
    const isBad = wrong ? wrong(cell) : clashing.has(cell);
    const filled = puzzle[cell] !== '.' ? 'given' : 'written';
    const kind = digit ? filled : small.length ? 'noted' : 'empty';
    const fault = isBad && (wrong ? 'wrong' : 'clash');
    const label = t(`sudoku.cell.${isPlaced ? 'shown' : fault || kind}`, {
      ...placeOf(cell),
      digit: digit || small.join(' '),
    });
    const classes = [
      kind,
      isBad && 'bad',
      isPlaced && 'placed',
      cell === cursor && 'cursor',
      lit ? lit(cell) && 'lit' : cursor !== null && PEERS[cursor].includes(cell) && 'peer',
      digit && digit === chosen && 'equal',
    ];
    const control = select && {
      role: 'gridcell',
      id: `cell-${cell}`,
      'aria-selected': cell === cursor,
      onclick: () => select(cell),
    };
    const props = { role: 'cell', 'aria-label': label, class: classes, ...control };
    return h(
      'div',
      props,
      digit,
      small.map((mark) => drawMark(cell, mark)),
    );
  };
  const lines = [...Array(rows).keys()].map((row) =>
    h('div', { role: 'row' }, CELLS.slice(row * 9, row * 9 + 9).map(drawCell)),
  );
  const control = select && {
    role: 'grid',
    tabindex: 0,
    'data-board': inPlay ? '' : undefined,
    'aria-activedescendant': cursor === null ? undefined : `cell-${cursor}`,
  };
  return h(
    'div.sudoku',
    { mounted: measure },
    h('div', { role: 'table', 'aria-label': t('sudoku.grid'), '--rows': rows, ...control }, lines),
    step && links(step),
  );
}

/** Safari 15 has no container units. @param {HTMLElement} grid */
function measure(grid) {
  const fit = () => grid.style.setProperty('--cell', `${grid.clientWidth / 9}px`);
  new ResizeObserver(fit).observe(grid);
}
