// A race for a whole room to look at. It draws no board, and the answer only after the finish.

/** @import { Race } from '../net/protocol.js' */
/** @import { Child } from '../views/dom.js' */
/** @import { Racer } from './lanes.js' */
import { t } from '../i18n.js';
import { h } from '../views/dom.js';
import { button, heading, link, tiles } from '../views/parts.js';
import { baseLink } from '../views/share.js';
import { localWarning, qr } from '../views/ticket.js';
import { line } from '../views/words.js';
import { gameOf } from './game.js';
import { botButton, endButton, hosts, lockButton, roundButtons, startButton } from './host.js';
import { byPoints, entrance, isAway, racers } from './lanes.js';
import { headcount } from './lobby.js';
import { outcome } from './results.js';
import { leaderboard, podium, points, roster } from './standings.js';
import { tableButton } from './table.js';
import { clock, count } from './track.js';
import { emsOf, progressOf, termsOf, titleOf } from './words.js';

/** How many of the best are named. */
const LEADERS = 10;
/** In a line of names, what each takes beside its letters, and the line's height, both in em. */
const [NAME_PADDING, NAME_HEIGHT] = [1, 2.2];
/** The room for names in square --u, less what the ragged ends of the lines waste. */
const AREAS = { lobby: 4200, strip: 1300 };

/** @param {Race} race */
function door(race) {
  const { host, pathname } = new URL(baseLink());
  const address = h('p.address', {}, host + pathname.replace(/\/$/, ''));
  const way = entrance(race);
  // A lock keeps out only newcomers, so a guest who has lost the page still needs the way in.
  return h(
    'div.door',
    {},
    qr(way),
    address,
    tiles(way.room),
    race.locked && h('p', {}, t('race.locked')),
  );
}

/**
 * The size in --u at which these names fit an area whole, since two may differ only at their ends.
 * @param {Racer[]} lanes
 * @param {number} area
 */
function sizeToFit(lanes, area) {
  const ems = lanes.reduce((sum, lane) => sum + emsOf(lane.label) + NAME_PADDING, 1);
  return Math.sqrt(area / (ems * NAME_HEIGHT)).toFixed(2);
}

/** The heading says the same in words. @param {Race} race */
function progressBar(race) {
  const all = racers(race);
  const share = all.filter((lane) => lane.done).length / (all.length || 1);
  return h('div.progress', { '--share': share });
}

/** @param {Race} race */
const missing = (race) => racers(race).filter((lane) => isAway(race, lane));

/** @param {Race} race @param {Racer[]} lanes */
const awayList = (race, lanes) =>
  lanes.length > 0 &&
  h('div.away', {}, h('h2', {}, t('race.away', { count: lanes.length })), roster(race, lanes));

/** The strip along the bottom. It grows while nobody has got anywhere. @param {Race} race @param {Racer[]} lanes */
function absentees(race, lanes) {
  const isBare = race.phase === 'playing' && !race.lanes.some((lane) => lane.rank);
  const area = isBare ? AREAS.lobby : AREAS.strip;
  return h('section.absent', { '--fit': sizeToFit(lanes, area) }, awayList(race, lanes));
}

/** @param {Race} race */
function everyone(race) {
  const here = racers(race).filter((lane) => !isAway(race, lane));
  return h(
    'section.crowd',
    { '--fit': sizeToFit(racers(race), AREAS.lobby) },
    h('h2', {}, headcount(race)),
    roster(race, here),
    awayList(race, missing(race)),
    localWarning(race, { isForGuests: true }),
  );
}

/** @param {Race} race @param {string} title @param {Child} aside @param {Child[]} controls */
function bar(race, title, aside, controls) {
  const fill = () => document.documentElement.requestFullscreen().catch(() => {});
  return h(
    'div.bar',
    {},
    h('div', {}, heading(title), h('p.muted', {}, line(titleOf(race), termsOf(race)))),
    aside,
    h(
      'div.controls',
      {},
      hosts(race) && controls,
      document.fullscreenEnabled &&
        !document.fullscreenElement &&
        button(t('race.full_screen'), fill, { class: 'quiet' }),
      link(
        `r/${race.room}${race.host || race.you !== null ? '' : '#watch'}`,
        'button quiet',
        t('action.close'),
      ),
    ),
  );
}

/** @type {Record<Race['phase'], (race: Race) => Child[]>} */
const SCENES = {
  waiting: (race) => [
    door(race),
    bar(race, t('race.scan'), null, [startButton(race), botButton(race), lockButton(race)]),
    everyone(race),
  ],
  countdown: (race) => [
    door(race),
    h(
      'div.ready',
      {},
      heading(t('race.ready')),
      count(),
      h('p', {}, line(titleOf(race), termsOf(race))),
    ),
  ],
  playing: (race) => [
    door(race),
    bar(race, progressOf(race), clock(), [endButton(), lockButton(race)]),
    h('section.crowd', {}, progressBar(race), leaderboard(race, LEADERS)),
    absentees(
      race,
      missing(race).filter((lane) => !lane.done),
    ),
  ],
  finished: (race) => [
    door(race),
    bar(race, outcome(race), null, [roundButtons(race), tableButton(race)].flat()),
    h('div.honours', {}, podium(race), gameOf(race).answer?.(race)),
    h(
      'section.crowd',
      {},
      h('h2', {}, t('race.total', { round: race.round })),
      points(
        race,
        byPoints(race)
          .filter((lane) => lane.points)
          .slice(0, LEADERS),
      ),
    ),
    absentees(race, missing(race)),
  ],
};

/** @param {Race} race */
export function projector(race) {
  return h('main.stage', { key: race.phase, 'data-phase': race.phase }, SCENES[race.phase](race));
}
