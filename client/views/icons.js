import { h } from './dom.js';

/** @param {number} x @param {number} y @param {number} r */
const ring = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
const EYE = `M2 12c5-9 15-9 20 0c-5 9-15 9-20 0${ring(12, 12, 2.5)}`;

const PATHS = {
  friend: `${ring(9, 8, 3.5)}M2 20c1-7 13-7 14 0M16 5c4 1 4 5 0 6M19 15c2 1 3 3 3 5`,
  stranger: 'M13 2 4 14h7l-1 8 10-12h-7z',
  bot: 'M5 8h14v12H5zM12 8V4h2M9 13v2M15 13v2M2 13v3M22 13v3',
  solo: 'M5 11h14v10H5zM8 11V7c0-5 8-5 8 0v4M12 15v2',
  hint: 'M9 17c0-3-3-4-3-8c0-8 12-8 12 0c0 4-3 5-3 8zM10 21h4',
  solver: `${ring(10.5, 10.5, 6.5)}M15.5 15.5 21 21`,
  bell: 'M4 18c2-2 2-5 2-8c0-8 12-8 12 0c0 3 0 6 2 8zM10 21h4',
  list: 'M9 6h11M9 12h11M9 18h11M4 6v0M4 12v0M4 18v0',
  sliders: `M3 7h9M18 7h3M3 17h3M12 17h9${ring(15, 7, 3)}${ring(9, 17, 3)}`,
  settings: `${ring(12, 12, 9)}M3 12h18M12 3c-5 5-5 13 0 18c5-5 5-13 0-18`,
  help: `${ring(12, 12, 9)}M9.5 9.5c0-3 5-3 5 0c0 2-2.5 2-2.5 4M12 17v0`,
  resign: 'M5 21V4c5-3 9 3 14 0v10c-5 3-9-3-14 0',
  erase: 'M9 5h12v14H9l-6-7zM12 9.5l5 5M17 9.5l-5 5',
  notes: 'M4 20l1-5L16 4l4 4L9 19zM14 6l4 4',
  roll: `M3 3h18v18H3z${ring(8, 8, 0.5)}${ring(12, 12, 0.5)}${ring(16, 16, 0.5)}`,
  shown: EYE,
  hidden: `${EYE}M4 20 20 4`,
  copy: 'M9 9h11v12H9zM5 15H4V3h11v2',
  share: 'M12 15V3M8 7l4-4 4 4M5 12v9h14v-9',
  again: 'M20 12a8 8 0 1 1-3-6.2L20 8M20 3v5h-5',
  chart: 'M3 3v18h18M8 7l4 7 3-2 5 5',
  party: 'M7 4h10v6c0 7-10 7-10 0zM7 6H3c0 4 2 6 4 6M17 6h4c0 4-2 6-4 6M12 15v5M8 20h8',
  daily: 'M4 6h16v15H4zM4 11h16M8 3v4M16 3v4M9 16l2 2 4-4',
  screen: 'M3 4h18v12H3zM12 16v4M8 20h8',
  undo: 'M9 14 4 9l5-5M4 9h10c8 0 8 11 0 11h-3',
  play: 'M7 4v16l13-8z',
  pause: 'M8 5v14M16 5v14',
  speech: 'M4 4h16v12H10l-6 5z',
  grid: 'M4 4h16v16H4zM4 12h16M12 4v16',
  back: 'M15 5l-7 7 7 7',
  plus: 'M5 12h14M12 5v14',
  minus: 'M5 12h14',
  check: 'M4 13l5 5L20 6',
  close: 'M6 6l12 12M18 6 6 18',
  next: 'M9 5l7 7-7 7',
};

/** @typedef {keyof typeof PATHS} Icon */

/** @param {string} d An SVG path in a box of 24 by 24. */
export const drawing = (d) =>
  h('svg.icon', { viewBox: '0 0 24 24', 'aria-hidden': true }, h('path', { d }));

/** @param {Icon} name */
export const icon = (name) => drawing(PATHS[name]);
