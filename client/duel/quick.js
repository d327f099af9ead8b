// The quick match, at #queue.

import { howToPlay } from '../games/codes/lazy.js';
import { rulesText } from '../games/codes/words.js';
import { setupOf } from '../state/setups.js';
import { searching } from '../views/queue.js';

export function queue() {
  const { rules, level } = setupOf('stranger');
  return { type: 'queue', rules, level };
}

export const help = () => howToPlay({ ...setupOf('stranger'), mode: 'duel' });

export function draw() {
  const terms = rulesText(setupOf('stranger').rules);
  // Two who want the same rules are paired at once, so whoever waits is alone.
  return searching({
    title: 'queue.searching',
    alone: 'queue.alone',
    bots: 'queue.bot_in',
    terms,
    back: '',
  });
}
