// 24 in a race. See ../game.js for these exports.

/** @import { Lane, Race } from '../../net/protocol.js' */
/** @import { Game } from '../game.js' */
import { t } from '../../i18n.js';
import { h } from '../../views/dom.js';
import { line, timeText } from '../../views/words.js';
import { pretty } from './merging.js';
import { lesson, smallCards } from './parts.js';

export { board, controls } from './board.js';
export { hinted, key, refused } from './moves.js';

/** @param {Lane} lane @returns {{ cards: number[], answer: string | null }[]} */
const pastOf = (lane) => lane.board?.past ?? [];

/** @param {(number | string)[]} cards @param {string | null} answer */
const row = (cards, answer) =>
  h(
    'li',
    {},
    smallCards(cards),
    answer ? h('span.sum', {}, pretty(answer)) : h('span.muted', {}, t('24.was_skipped')),
  );

/** @type {Game['boards']} */
export function boards(_, lanes) {
  /** @param {Lane & { label: string }} lane */
  const answers = (lane) => {
    const rows = pastOf(lane).map(({ cards, answer }) => row(cards, answer));
    const list = rows.length ? h('ol.hand-list', {}, rows) : h('p.muted', {}, t('24.no_answers'));
    return h('section.card', {}, h('h2', {}, lane.label), list);
  };
  return h('div.group', {}, lanes.map(answers));
}

/** @param {Race} race */
export function answer({ puzzle = '', solution = '' }) {
  const solutions = solution.split('; ');
  const rows = puzzle.split('; ').map((hand, i) => row(hand.split(' '), solutions[i]));
  const list = h('ol.hand-list', { class: rows.length > 10 && 'long' }, rows);
  return h('div.group', {}, h('h2', {}, t('24.solutions')), list);
}

/**
 * Names the tie that the reader was in, or else the one for first place.
 * @type {Required<Game>['decider']}
 */
export function decider({ you, lanes: inOrder }, lanes) {
  const tiedAt = (score = 0) => lanes.filter((lane) => score && lane.score === score);
  const tie = [inOrder[you ?? -1], lanes[0]]
    .map((lane) => tiedAt(lane?.score))
    .find((tied) => tied.some((lane) => lane.place !== tied[0].place));
  if (!tie) return null;
  const [first, second] = tie.map(({ time_ms }) => time_ms ?? 0);
  // Hundredths are shown where whole seconds would look equal.
  const fraction = (/** @type {number} */ ms) =>
    timeText(first) === timeText(second) ? `.${String(1000 + (ms % 1000)).slice(1, 3)}` : '';
  const times = tie.map(({ label, time_ms: ms = 0 }) => `${label} ${timeText(ms) + fraction(ms)}`);
  return h('p.callout', {}, t('24.tie', { times: line(...times) }));
}

/** @param {{ hands: number }} options @param {Lane} lane */
export function grid({ hands }, lane) {
  const mark = (/** @type {number} */ i) =>
    !pastOf(lane)[i]?.answer ? '⬜' : lane.hinted?.includes(i + 1) ? '💡' : '🟩';
  return [Array.from({ length: hands }, (_, i) => mark(i)).join('')];
}

/** @type {Game['tally']} */
export const tally = { by: 'minutes', best: 'low' };

/** The solver's score is not shown, because it always solves every hand. */
export const par = () => '';

/** @type {Game['help']} */
export const help = (_, about) => lesson(about);
