// Sudoku's rules. A grid is 81 characters with `.` for an empty cell, and a cell is an index in it.

/**
 * @typedef {{ box?: number, row?: number, column?: number }} House One of the three, from 1.
 * @typedef {{ cell: number, digit: number }} Candidate
 * @typedef {{ digit: number | string, house: House, cells: number[] }} Clash
 * @typedef {{ technique: string, houses: House[], digits: number[], cells: number[],
 *   marks: Candidate[], places: Candidate | null, removes: Candidate[] }} Step See docs/races.md.
 */

export const CELLS = [...Array(81).keys()];
export const DIGITS = [...'123456789'];
export const EMPTY = '.'.repeat(81);

/** @param {number} cell */
export const placeOf = (cell) => ({
  row: Math.floor(cell / 9) + 1,
  column: (cell % 9) + 1,
  box: Math.floor(cell / 27) * 3 + Math.floor((cell % 9) / 3) + 1,
});

/** @param {number} cell */
export const nameOf = (cell) => `r${placeOf(cell).row}c${placeOf(cell).column}`;

/** @param {number} cell @returns {House[]} */
const housesOf = (cell) =>
  Object.entries(placeOf(cell)).map(([kind, number]) => ({ [kind]: number }));

/** @param {House} house @param {number} cell */
export function holds(house, cell) {
  const { row, column, box } = placeOf(cell);
  return house.row === row || house.column === column || house.box === box;
}

/** For each cell, the others of its row, column and box. */
export const PEERS = CELLS.map((cell) => {
  const houses = housesOf(cell);
  return CELLS.filter((other) => other !== cell && houses.some((house) => holds(house, other)));
});

/** @param {string} grid @param {number} cell @param {string | number} symbol */
export const withCell = (grid, cell, symbol) => grid.slice(0, cell) + symbol + grid.slice(cell + 1);

/** @param {number} cell @param {string} symbol */
export const moveOf = (cell, symbol) => `${nameOf(cell)}=${symbol === '.' ? 0 : symbol}`;

/** @param {string} move */
export function readMove([, row, , column, , digit]) {
  return { cell: (Number(row) - 1) * 9 + Number(column) - 1, symbol: digit === '0' ? '.' : digit };
}

/** @param {string} grid @param {string[]} moves */
export const after = (grid, moves) =>
  moves.map(readMove).reduce((now, { cell, symbol }) => withCell(now, cell, symbol), grid);

/** @param {string} grid @returns {Clash[]} */
export const clashesIn = (grid) =>
  CELLS.filter((cell) => grid[cell] !== '.').flatMap((cell) =>
    PEERS[cell]
      .filter((twin) => twin > cell && grid[twin] === grid[cell])
      .map((twin) => {
        const [house] = housesOf(cell).filter((house) => holds(house, twin));
        return { digit: grid[cell], house, cells: [cell, twin] };
      }),
  );

/**
 * For each empty cell, the digits that no peer has and that were not ruled out.
 * @param {string} grid
 * @param {Candidate[]} [removed]
 */
export function candidatesIn(grid, removed = []) {
  const all = CELLS.map((cell) => {
    const seen = PEERS[cell].map((peer) => grid[peer]);
    return grid[cell] === '.' ? DIGITS.filter((digit) => !seen.includes(digit)).join('') : '';
  });
  for (const { cell, digit } of removed) all[cell] = all[cell].replace(String(digit), '');
  return all;
}
