// Sudoku in a race. See ../game.js for these exports.

/** @import { Race } from '../../net/protocol.js' */
/** @import { Game, Labelled } from '../game.js' */
import { t } from '../../i18n.js';
import { h } from '../../views/dom.js';
import { link } from '../../views/parts.js';
import { CELLS, clashesIn, holds } from './cells.js';
import { drawGrid } from './grid.js';
import { howToPlay } from './how.js';

export { board, controls, hinted, key } from './play.js';

/** @type {Game['boards']} */
export function boards(_, lanes, solution) {
  /** @param {Labelled} lane */
  function figure({ label, board }) {
    if (!board) return null;
    /** @param {number} cell */
    const isWrong = (cell) => !['.', solution?.[cell]].includes(board.grid[cell]);
    const count = solution ? CELLS.filter(isWrong).length : 0;
    return h(
      'figure.group',
      {},
      h('figcaption', {}, label),
      drawGrid({ ...board, wrong: solution ? isWrong : undefined }),
      count > 0 && h('p.muted', {}, t('sudoku.mistakes', { count })),
    );
  }
  return h('div.sudoku-boards', {}, lanes.map(figure));
}

/** @param {Race} race */
export const answer = ({ puzzle, solution }) =>
  puzzle &&
  solution &&
  h(
    'div.sudoku-boards',
    {},
    h('div.group', {}, h('h2', {}, t('sudoku.solution')), drawGrid({ puzzle, grid: solution })),
  );

/** @param {Race} race */
export const agrees = ({ puzzle = '', solution = '' }) =>
  /^[1-9]{81}$/.test(solution) &&
  !clashesIn(solution).length &&
  CELLS.every((cell) => puzzle[cell] === '.' || puzzle[cell] === solution[cell]);

/** @param {Race} race */
export const panel = ({ puzzle }) =>
  puzzle && link(`#solver/sudoku/${puzzle.replace(/\./g, '0')}`, 'button', t('sudoku.solver.walk'));

/** A square for each box, green if it is full and right. @type {Game['grid']} */
export function grid(_, { board }, solution = '') {
  /** @param {number} box */
  const isRight = (box) =>
    CELLS.every((cell) => !holds({ box }, cell) || board?.grid[cell] === solution[cell]);
  return [1, 4, 7].map((first) =>
    [0, 1, 2].map((i) => (isRight(first + i) ? '🟩' : '⬜')).join(''),
  );
}

/** @type {Game['tally']} */
export const tally = { by: 'minutes', best: 'low' };

/** @type {Game['help']} */
export const help = (_, { hints }) =>
  howToPlay(['clash', 'touch', hints && 'hints', 'names', 'keys']);
