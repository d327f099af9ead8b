// What a host has chosen for a round of a party.

import { factsOf } from '../games/list.js';
import { menuOf } from '../games/menus.js';
import { on } from '../state/session.js';
import { setupOf } from '../state/setups.js';

/** @type {Map<string, string>} The host's own puzzle, as typed, by game. It serves one round. */
export const ownPuzzles = new Map();

on('race', ({ game, host, own_puzzle, seq }) => {
  if (host && own_puzzle && seq === 1) ownPuzzles.delete(game);
});

/** The keys of `create_race` or `rematch`. A puzzle sets its own options. @param {string} game */
export function roundOf(game) {
  const action = `party-${game}`;
  const { seconds = factsOf(game).seconds } = setupOf(action);
  const puzzle = ownPuzzles.get(game)?.trim() || undefined;
  return { game, seconds, puzzle, options: puzzle ? undefined : menuOf(game).options(action) };
}
