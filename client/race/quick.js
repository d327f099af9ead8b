// The quick race, at #race/GAME.

import { gameOrFirst } from '../games/list.js';
import { gameName, menuOf } from '../games/menus.js';
import { now } from '../state/clock.js';
import { on } from '../state/session.js';
import { setupOf } from '../state/setups.js';
import { state } from '../state/store.js';
import { searching } from '../views/queue.js';
import { line } from '../views/words.js';
import { isReady } from './game.js';
import { primer } from './help.js';

/** Two who have met start within four seconds, so whoever waits longer has found nobody. */
const GATHERING_MS = 5000;

let queuedAt = 0;
on('race_queued', () => {
  queuedAt = now();
});

function wish() {
  const game = gameOrFirst(state.route.hash.split('/')[1]);
  const action = `quick-${game}`;
  return { game, options: menuOf(game).options(action), level: setupOf(action).level };
}

export const queue = () => ({ type: 'queue_race', ...wish() });

// The game is fetched while the player waits.
export const opened = () => isReady(wish().game);

export const help = () => primer(wish().game, 'quick');

export function draw() {
  const { game, options } = wish();
  const terms = line(gameName(game), menuOf(game).terms(options));
  const alone = now() - queuedAt > GATHERING_MS ? 'race.alone' : undefined;
  return searching({
    title: 'race.searching',
    alone,
    bots: 'race.bots_in',
    terms,
    back: `#game/${game}`,
  });
}
