// The code of the game that is being raced, which is fetched when it is first needed.

/** @import { Game } from '../games/game.js' */
import { factsOf, isGame } from '../games/list.js';
import { loadMenu } from '../games/menus.js';
import { state, update } from '../state/store.js';

/** @type {Map<string, Game | null>} Null while it is on its way. */
const games = new Map();

/**
 * Whether `gameOf` has this game, and `menuOf` too. If not, the screen is drawn again once it has, or has failed.
 * @param {string} name
 */
export function isReady(name) {
  if (!isGame(name)) update({ failure: { code: 'unsupported_game' } });
  else if (!games.has(name)) {
    const { route } = state;
    games.set(name, null);
    loadMenu(name)
      .then((menu) => menu.load())
      .then(
        (game) => {
          games.set(name, game);
          update();
        },
        () => {
          games.delete(name);
          if (state.route === route) update({ failure: { code: 'network' } });
        },
      );
  }
  return Boolean(games.get(name));
}

/** @param {{ game: string }} race Of a game that is ready. */
export const gameOf = ({ game }) => /** @type {Game} */ (games.get(game));

/** Whether it is played for points, so that no lane ever solves it. @param {{ game: string }} race */
export const isEndless = (race) => factsOf(race.game).endless;
