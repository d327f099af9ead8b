// The games that can be raced. Each is named as on the server, and so is its folder: see game.js.

/** @import { Entry } from './game.js' */
import { FACTS } from './facts.js';

/** @type {Record<string, Entry>} */
export const GAMES = {
  codes: {
    icon: 'M3 8h8v8H3zM14 12a4 4 0 1 0 8 0a4 4 0 1 0-8 0',
    menu: () => import('./codes/menu.js'),
  },
  24: {
    icon: 'M3 9c0-5 7-5 7 0c0 3-7 5-7 9h7M19 18V6l-6 8.5h8.5',
    menu: () => import('./24/menu.js'),
  },
  sudoku: {
    icon: 'M3 3h18v18H3zM9 3v18M15 3v18M3 9h18M3 15h18',
    menu: () => import('./sudoku/menu.js'),
  },
  slide: {
    icon: 'M3 3h8v8H3zM13 3h8v8h-8zM3 13h8v8H3zM14 17h7M18 14l3 3-3 3',
    menu: () => import('./slide/menu.js'),
  },
  2048: {
    icon: 'M3 3h8v8H3zM13 13h8v8h-8zM15 7h3v3M9 17H6v-3',
    menu: () => import('./2048/menu.js'),
  },
  clues: {
    icon: 'M5 11h14v10H5zM8 11V7a4 4 0 0 1 8 0v4M12 15v2',
    menu: () => import('./clues/menu.js'),
  },
};

/** The game that leads the home screen, and that an address means if it names none. */
export const FIRST = 'codes';

/** @param {string} name From an address, or from a server that may know more games. */
export const isGame = (name) => Object.keys(GAMES).includes(name);

/** @param {string} name */
export const gameOrFirst = (name) => (isGame(name) ? name : FIRST);

/** What the server has settled about a game. @param {string} name */
export const factsOf = (name) => FACTS[/** @type {keyof typeof FACTS} */ (gameOrFirst(name))];
