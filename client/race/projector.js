// A race for a whole room to look at. It draws no board, and the answer only after the finish.

/** @import { Race } from '../net/protocol.js' */
/** @import { Child } from '../views/dom.js' */
import { t } from '../i18n.js';
import { h } from '../views/dom.js';
import { button, heading, link, tiles } from '../views/parts.js';
import { baseLink } from '../views/share.js';
import { localWarning, qr } from '../views/ticket.js';
import { line } from '../views/words.js';
import { gameOf } from './game.js';
import { botButton, endButton, hosts, lockButton, roundButtons, startButton } from './host.js';
import { racers } from './lanes.js';
import { headcount } from './lobby.js';
import { outcome } from './results.js';
import { podium, points, roster, standings } from './standings.js';
import { clock, count } from './track.js';
import { progressOf, termsOf, titleOf } from './words.js';

/** How many of the best fit beside the podium. */
const LEADERS = 10;

/** @param {Race} race */
function door(race) {
  if (race.locked) return h('div.door', {}, h('p.address', {}, t('race.locked')));
  const { host, pathname } = new URL(baseLink());
  const address = h('p.address', {}, host + pathname.replace(/\/$/, ''));
  return h('div.door', {}, qr(race), address, tiles(race.room));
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
    h(
      'section.crowd',
      {},
      h('h2', {}, headcount(race)),
      roster(race),
      localWarning(race, { isForGuests: true }),
    ),
  ],
  countdown: (race) => [
    heading(t('race.ready')),
    count(),
    h('p', {}, line(titleOf(race), termsOf(race))),
  ],
  playing: (race) => [
    door(race),
    bar(race, progressOf(race), clock(), [endButton(), lockButton(race)]),
    h('section.crowd', {}, standings(race)),
  ],
  finished: (race) => [
    bar(race, outcome(race), null, roundButtons(race)),
    h('div.honours', {}, podium(race), gameOf(race).answer?.(race)),
    h(
      'section.crowd',
      {},
      h('h2', {}, t('race.total', { round: race.round })),
      points(race, LEADERS),
    ),
  ],
};

/** @param {Race} race */
export function projector(race) {
  const lanes = racers(race).length;
  const columns = lanes > 26 ? 3 : lanes > 10 ? 2 : 1;
  const rows = Math.max(Math.ceil(lanes / columns), 8);
  const props = { key: race.phase, 'data-phase': race.phase, '--columns': columns, '--rows': rows };
  return h('main.stage', props, SCENES[race.phase](race));
}
