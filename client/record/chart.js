// Guesses lost over time: a dot for each game, and a line through their running mean.

/** @import { GameSkill } from '../net/protocol.js' */
import { language, t } from '../i18n.js';
import { h } from '../views/dom.js';

const [WIDTH, HEIGHT] = [320, 170];
const [LEFT, RIGHT, TOP, BOTTOM] = [42, 312, 10, 144];
/** How many games the line is the mean of. */
const WINDOW = 10;

/** @param {number} lost */
const lostText = (lost) => lost.toLocaleString(language, { maximumFractionDigits: 2 });

/** @param {number} seconds Since 1970. */
export const dateText = (seconds) =>
  new Date(seconds * 1000).toLocaleDateString(language, { month: 'short', day: 'numeric' });

/** @param {GameSkill[]} games One or more, oldest first. */
export function chart(games) {
  const losses = games.map((game) => game.lost);
  const last = losses.length - 1;
  const means = losses.map((_, i) => {
    const recent = losses.slice(Math.max(0, i + 1 - WINDOW), i + 1);
    return recent.reduce((sum, lost) => sum + lost) / recent.length;
  });
  const highest = Math.max(Math.ceil(Math.max(...losses)), 1);
  /** @param {number} i */
  const x = (i) => LEFT + (RIGHT - LEFT) * (last ? i / last : 0.5);
  /** @param {number} lost */
  const y = (lost) => BOTTOM - ((BOTTOM - TOP) * lost) / highest;

  const grid = [0, highest / 2, highest].map((lost) =>
    h(
      'g',
      {},
      h('path.grid', { d: `M${LEFT} ${y(lost)}H${RIGHT}` }),
      h('text', { x: LEFT - 8, y: y(lost) + 4, 'text-anchor': 'end' }, lostText(lost)),
    ),
  );
  const label = t('record.lost.spoken', { values: losses.map(lostText).join(', ') });
  return h(
    'figure.skill',
    {},
    h(
      'svg',
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: 'img', 'aria-label': label },
      grid,
      h('text', { x: LEFT, y: HEIGHT - 5 }, dateText(games[0].created)),
      h('text', { x: RIGHT, y: HEIGHT - 5, 'text-anchor': 'end' }, dateText(games[last].created)),
      h('path.points', { d: losses.map((lost, i) => `M${x(i)} ${y(lost)}h0`).join('') }),
      h('polyline', { points: means.map((mean, i) => `${x(i)} ${y(mean)}`).join(' ') }),
    ),
    h(
      'figcaption.spread',
      {},
      t('record.skill.latest', { count: Math.min(WINDOW, losses.length) }),
      h('strong', {}, lostText(means[last])),
    ),
  );
}
