// After a daily puzzle: how the day went for everyone, the streak, and the wait for the next.

/** @import { Lane, Problem, Race } from '../../net/protocol.js' */
import { day, midnight } from '../../days.js';
import { menuOf } from '../../games/menus.js';
import { figure } from '../../games/parts.js';
import { language, t } from '../../i18n.js';
import { ask } from '../../net/http.js';
import { on, onRefusal, post } from '../../state/session.js';
import { update } from '../../state/store.js';
import { h } from '../../views/dom.js';
import { part } from '../../views/lazy.js';
import { button, card, dots, link, spoken } from '../../views/parts.js';
import { problemText, timeText } from '../../views/words.js';
import { gameOf } from '../game.js';
import { myLane } from '../lanes.js';

/** @typedef {{ players: number, solved: number, scores: number[][], minutes: number[][] }} Day */

const MOST_BARS = 10;
const LAST_MINUTE = 60;

/** @type {{ room?: string, answer?: Day, problem?: Problem }} */
let tally = {};
/** @type {Record<string, number> | undefined} */
let streaks;

on('record', (record) => {
  streaks = record.streaks;
  update();
});
// The summary stands without a streak.
onRefusal('streak', () => {});

/** Reads the day's figures anew. Others go on playing it. @param {Race} race */
export async function fetchDay({ room, game, daily }) {
  [tally, streaks] = [{ room }, undefined];
  post({ type: 'record', date: day(), id: 'streak' });
  const reply = await ask(`api/daily/${game}/${daily}`);
  if (tally.room === room) tally = { room, ...reply };
  update();
}

/** Points are seldom equal, so they are counted from 0, 1,000, 2,000, 4,000 and so on. @param {number} points */
const band = (points) => (points < 1000 ? 0 : 1000 * 2 ** Math.floor(Math.log2(points / 1000)));

/** @param {Race} race @param {Lane} lane @param {Day} figures */
function distribution(race, lane, figures) {
  const { playedOut } = gameOf(race);
  const { by, best } = gameOf(race).tally;
  const minute = Math.min(Math.floor((lane.time_ms ?? 0) / 60_000), LAST_MINUTE);
  const own = by === 'scores' ? lane.score : minute;
  const sign = best === 'low' ? 1 : -1;
  const results = [...figures[by]].sort(([one], [other]) => sign * (one - other));
  const counts = lane.solved || playedOut?.(lane);
  const rank = counts ? results.findIndex(([value]) => value === own) : -1;
  const ahead = results.slice(0, rank).reduce((sum, [, count]) => sum + count, 0);
  const barOf = playedOut ? band : Number;
  /** @type {Map<number, number>} */
  const sums = new Map();
  for (const [value, count] of results)
    sums.set(barOf(value), (sums.get(barOf(value)) ?? 0) + count);
  const bars = [...sums];
  const at = rank < 0 ? -1 : bars.findIndex(([value]) => value === barOf(own));
  const most = Math.max(...sums.values());
  const label = (/** @type {number} */ value) => {
    if (playedOut) return `${value.toLocaleString(language)}+`;
    return by === 'scores'
      ? menuOf(race.game).scoreText(value)
      : t('daily.minutes', { count: value });
  };
  const bar = (/** @type {number[]} */ [value, count], /** @type {number} */ i) =>
    h(
      'li',
      { class: i === at && 'own', '--share': count / most },
      h('span', {}, label(value)),
      h('b', {}, count, i === at && spoken(t('player.you'))),
    );
  const first = Math.max(0, at - MOST_BARS + 2);
  const { players, solved } = figures;
  return [
    at >= 0 && h('p', {}, h('strong', {}, t('daily.place', { place: ahead + 1, count: players }))),
    h(
      'p.muted',
      {},
      t(playedOut ? 'daily.played_out' : 'daily.solved', { solved, count: players }),
    ),
    h('ol.bars', {}, bars.map(bar).slice(first, first + MOST_BARS)),
  ];
}

/** @param {Race} race The reader's own finished attempt. */
export function summary(race) {
  const { game, par, daily = '' } = race;
  const { answer, problem } = tally;
  const lane = myLane(race);
  const solvers =
    gameOf(race).par?.(race) ?? (par !== undefined && menuOf(game).scoreText(par, true));
  const figures = h(
    'dl.figures',
    {},
    solvers && figure('daily.par', solvers),
    streaks && figure('daily.streak', t('daily.days', { count: streaks[game] ?? 0 })),
    daily >= day() && figure('daily.next', timeText(midnight(1).getTime() - Date.now())),
  );
  const waiting = problem
    ? part(
        problemText(problem),
        button(t('action.retry'), () => fetchDay(race)),
      )
    : dots();
  return card(
    t('daily.everyone'),
    ...(answer && lane ? distribution(race, lane, answer) : [waiting]),
    figures,
    daily > day() && h('p.muted', {}, t('daily.ahead')),
    link(`#daily/${game}`, 'button', t(daily === day() ? 'races.past_days' : 'daily.today')),
  );
}
