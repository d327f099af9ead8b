// The rules and the new tiles, bit for bit as the server has them: see docs/races.md.

/** @typedef {{ cells: number[], score: number, rng: string }} Board */

export const DIRECTIONS = ['U', 'D', 'L', 'R'];
const HIGHEST = 131072;
const FOUR = [0, 1, 2, 3];

/** For each direction, the first cell of the first line, and the steps to the next line and cell. */
const STRIDES = new Map([
  ['U', [0, 1, 4]],
  ['D', [12, 1, -4]],
  ['L', [0, 4, 1]],
  ['R', [3, 4, -1]],
]);

/**
 * The cells after a move and before its new tile, or null if nothing moves.
 * @param {number[]} before
 * @param {string} direction
 */
export function slide(before, direction) {
  const strides = STRIDES.get(direction);
  if (!strides) return null;
  const [first, across, along] = strides;
  const cells = before.map(() => 0);
  /** @type {number[][]} For each cell, the one or two that its tile has come from. */
  const sources = before.map(() => []);
  let points = 0;
  for (const line of FOUR.map((i) => first + i * across)) {
    const tiles = FOUR.map((i) => line + i * along).filter((cell) => before[cell]);
    for (let cell = line; tiles.length; cell += along) {
      const tile = before[tiles[0]];
      const merges = tile === before[tiles[1]] && tile < HIGHEST;
      sources[cell] = tiles.splice(0, merges ? 2 : 1);
      cells[cell] = merges ? 2 * tile : tile;
      if (merges) points += cells[cell];
    }
  }
  return cells.some((tile, cell) => tile !== before[cell]) ? { cells, points, sources } : null;
}

/**
 * The board after a move and its new tile, or null if nothing moves.
 * @param {Board} board
 * @param {string} direction
 * @returns {Board | null}
 */
export function play(board, direction) {
  const slid = slide(board.cells, direction);
  if (!slid) return null;
  let state = Number.parseInt(board.rng, 16);
  const draw = () => {
    state = (state + 0x9e3779b9) >>> 0;
    const once = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
    return (twice ^ (twice >>> 16)) >>> 0;
  };
  const { cells, points } = slid;
  const empty = [...cells.keys()].filter((cell) => !cells[cell]);
  const cell = empty[draw() % empty.length];
  cells[cell] = draw() % 10 ? 2 : 4;
  return { cells, score: board.score + points, rng: state.toString(16).padStart(8, '0') };
}

/** The board that the player sees. @param {{ board: Board, pending: string[] }} run */
export const ahead = ({ board, pending }) =>
  pending.reduce((before, move) => play(before, move) ?? before, board);

/** @param {Board} one @param {Board | null} other */
export const isSame = (one, other) =>
  one.rng === other?.rng && one.cells.every((tile, cell) => tile === other.cells[cell]);

/** @param {Board} board */
export const isStuck = ({ cells }) => DIRECTIONS.every((direction) => !slide(cells, direction));
