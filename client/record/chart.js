// Skill over time: a dot for each game, and a line through their running mean.

/** @import { GameSkill } from '../net/protocol.js' */
import { language, t } from '../i18n.js';
import { h } from '../views/dom.js';

const [WIDTH, HEIGHT] = [320, 170];
const [LEFT, RIGHT, TOP, BOTTOM] = [42, 312, 10, 144];
/** How many games the line is the mean of. */
const WINDOW = 10;

/** @param {number} share */
const percent = (share) => share.toLocaleString(language, { style: 'percent' });

/** @param {number} seconds Since 1970. */
export const dateText = (seconds) =>
  new Date(seconds * 1000).toLocaleDateString(language, { month: 'short', day: 'numeric' });

/** @param {GameSkill[]} games One or more, oldest first. */
export function chart(games) {
  const skills = games.map((game) => game.skill);
  const last = skills.length - 1;
  const means = skills.map((_, i) => {
    const recent = skills.slice(Math.max(0, i + 1 - WINDOW), i + 1);
    return recent.reduce((sum, skill) => sum + skill) / recent.length;
  });
  // Most games are between 70% and 100%, which a scale from nought would flatten.
  const lowest = Math.min(Math.floor(Math.min(...skills) * 5) / 5, 0.8);
  /** @param {number} i */
  const x = (i) => LEFT + (RIGHT - LEFT) * (last ? i / last : 0.5);
  /** @param {number} skill */
  const y = (skill) => BOTTOM - ((BOTTOM - TOP) * (skill - lowest)) / (1 - lowest);

  const grid = [lowest, (lowest + 1) / 2, 1].map((skill) =>
    h(
      'g',
      {},
      h('path.grid', { d: `M${LEFT} ${y(skill)}H${RIGHT}` }),
      h('text', { x: LEFT - 8, y: y(skill) + 4, 'text-anchor': 'end' }, percent(skill)),
    ),
  );
  const label = t('record.skill.spoken', { values: skills.map(percent).join(', ') });
  return h(
    'figure.skill',
    {},
    h(
      'svg',
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: 'img', 'aria-label': label },
      grid,
      h('text', { x: LEFT, y: HEIGHT - 5 }, dateText(games[0].created)),
      h('text', { x: RIGHT, y: HEIGHT - 5, 'text-anchor': 'end' }, dateText(games[last].created)),
      h('path.points', { d: skills.map((skill, i) => `M${x(i)} ${y(skill)}h0`).join('') }),
      h('polyline', { points: means.map((mean, i) => `${x(i)} ${y(mean)}`).join(' ') }),
    ),
    h(
      'figcaption.spread',
      {},
      t('record.skill.latest', { count: Math.min(WINDOW, skills.length) }),
      h('strong', {}, percent(means[last])),
    ),
  );
}
