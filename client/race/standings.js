// Lists of lanes: who has joined, who is ahead, and who has the most points.

/** @import { Race } from '../net/protocol.js' */
/** @import { Child } from '../views/dom.js' */
/** @import { Racer } from './lanes.js' */
import { menuOf } from '../games/menus.js';
import { t } from '../i18n.js';
import { h } from '../views/dom.js';
import { icon } from '../views/icons.js';
import { spoken } from '../views/parts.js';
import { isEndless } from './game.js';
import { hosts, laneButton } from './host.js';
import { hasEarnedPlace, isAway, leaders, racers, ranked } from './lanes.js';
import { detailOf, doneText, emsOf, progressOf, resultOf } from './words.js';

/** How many lanes the strip names, so that it is as high with fifty as with two. */
const IN_STRIP = 3;

/** A long name is cut short before the number that tells it from its twin. @param {Racer} lane */
const name = ({ label, suffix }) =>
  h(
    'span.name',
    { '--ems': emsOf(label) },
    h('span', {}, label.slice(0, label.length - suffix.length)),
    suffix,
  );

/** Between rounds the host needs to know who is away. @param {Race} race */
const awaitsRound = (race) => hosts(race) && !race.rematch_room;

/** @param {Race} race @param {Racer} lane */
function who(race, lane) {
  const away = isAway(race, lane) && (race.phase === 'finished' ? awaitsRound(race) : !lane.done);
  return h(
    'span.who',
    {},
    lane.bot && icon('bot'),
    name(lane),
    lane.mine && h('small.tag.mine', {}, t('player.you')),
    away && h('small.tag', {}, t('player.away')),
  );
}

/** @param {Race} race @param {Racer} lane */
const mark = (race, lane) =>
  lane.done && [
    icon(lane.solved || isEndless(race) ? 'check' : 'resign'),
    spoken(doneText(race, lane)),
  ];

/** @param {Racer} lane */
const looks = (lane) => [lane.mine && 'own', lane.solved && 'through'];

/**
 * @param {Race} race
 * @param {Racer[]} lanes
 * @param {(lane: Racer) => Child | Child[]} figure
 * @param {(lane: Racer) => void} [choose] Makes each a button.
 */
function table(race, lanes, figure, choose) {
  const row = (/** @type {Racer} */ lane) => {
    const cells = [
      h('span.place', {}, lane.place),
      who(race, lane),
      h('span.figure', {}, figure(lane)),
    ];
    const body = choose
      ? h('button.lane', { type: 'button', onclick: () => choose(lane) }, cells)
      : h('div.lane', {}, cells);
    return h('li', { class: looks(lane) }, body, laneButton(race, lane));
  };
  return h('ol.lanes', {}, lanes.map(row));
}

/** @param {Race} race @param {Racer} lane */
function result(race, lane) {
  const score = h(
    'span',
    {},
    menuOf(race.game).scoreText(lane.score, lane.solved, race.phase !== 'finished'),
  );
  return [
    h('span.result', {}, score, ' ', h('small', {}, detailOf(lane))),
    ...(mark(race, lane) || []),
  ];
}

/** @param {Race} race @param {(lane: Racer) => void} [choose] */
export const standings = (race, choose) =>
  table(race, ranked(race), (lane) => result(race, lane), choose);

/** @param {Race} race @param {number} most */
export const leaderboard = (race, most) =>
  table(race, leaders(race, most), (lane) => result(race, lane));

/** @param {Race} race @param {Racer[]} lanes */
export const points = (race, lanes) =>
  table(race, lanes, (lane) => t('race.points', { count: lane.points }));

/** Names in the order of joining. @param {Race} race @param {Racer[]} [lanes] */
export function roster(race, lanes = racers(race)) {
  const entry = (/** @type {Racer} */ lane) =>
    h(
      'li',
      { key: lane.number, class: looks(lane) },
      who(race, lane),
      lane.points > 0 && h('small.figure', {}, t('race.points', { count: lane.points })),
      laneButton(race, lane),
    );
  return h('ul.roster', {}, lanes.map(entry));
}

/**
 * The leading rivals in one line, which opens all the standings.
 * @param {Race} race
 * @param {() => void} onclick
 */
export function strip(race, onclick) {
  const rivals = ranked(race).filter((lane) => !lane.mine);
  const chip = (/** @type {Racer} */ lane) =>
    h('span.rival', { class: looks(lane) }, name(lane), h('b', {}, lane.score, mark(race, lane)));
  return h(
    'button.ticker',
    { type: 'button', onclick },
    spoken(t('race.standings')),
    rivals.slice(0, IN_STRIP).map(chip),
    h('small', {}, progressOf(race), icon('next')),
  );
}

/** The first three who have a rank, with the winner in the middle. @param {Race} race */
export function podium(race) {
  const best = ranked(race)
    .filter((lane) => hasEarnedPlace(race, lane))
    .slice(0, 3);
  const step = (/** @type {Racer} */ lane) =>
    h(
      'li',
      { '--place': lane.place, class: lane.place === 1 && 'first' },
      h('strong', {}, name(lane)),
      h('small', {}, resultOf(race, lane)),
      h('span.step', {}, lane.place),
    );
  return best.length > 0 && h('ol.podium', {}, best.map(step));
}
