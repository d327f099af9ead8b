// Who is in a race, what they are called, and in which order they stand.

/** @import { Lane, Race } from '../net/protocol.js' */
import { t } from '../i18n.js';
import { botName, isolate } from '../views/words.js';
import { isEndless } from './game.js';

/**
 * @typedef {Lane & { number: number, label: string, suffix: string, mine: boolean }} Racer
 *   `label` is its whole name, which ends in `suffix` if another has that name too.
 */

export { myLane } from '../games/parts.js';

/** @param {Race} race */
export const isAlone = (race) => race.kind === 'practice' || race.kind === 'daily';

/** One person and one bot, with room for nobody else, so it needs no lobby. @param {Race} race */
export const isAgainstBot = (race) =>
  race.kind === 'party' && race.seats === 2 && Boolean(race.lanes[1]?.bot);

/** Whether others can be invited. @param {Race} race */
export const isParty = (race) => race.kind === 'party' && !isAgainstBot(race);

/** @param {Race} race */
export const seated = (race) => race.lanes.filter((lane) => !lane.vacant && !lane.ghost).length;

/** @param {Lane} lane */
function nameOf({ name, bot, erased, ghost, program }) {
  const own = bot ? botName(bot) : erased ? t('player.erased') : name;
  return ghost || program
    ? t(ghost ? 'race.ghost' : 'player.program', { name: isolate(own) })
    : own;
}

/** @param {string} name */
const looks = (name) => name.normalize('NFKC').toLowerCase();

/**
 * The lanes that are in use. Those of one name are numbered in the order of joining.
 * @param {Race} race
 * @returns {Racer[]}
 */
export function racers(race) {
  const used = race.lanes
    .map((lane, number) => ({ ...lane, number }))
    .filter((lane) => !lane.vacant);
  const names = used.map((lane) => looks(nameOf(lane)));
  const taken = new Set(names);
  return used.map((lane, i) => {
    let suffix = '';
    if (names.indexOf(names[i]) !== names.lastIndexOf(names[i])) {
      for (let n = 1; taken.has(names[i] + suffix); n += 1) suffix = ` (${n})`;
      taken.add(names[i] + suffix);
    }
    return {
      ...lane,
      label: isolate(nameOf(lane)) + suffix,
      suffix,
      mine: lane.number === race.you,
    };
  });
}

/**
 * Whether a finished lane's place is worth showing: it solved the puzzle, or is ahead of another.
 * @param {Race} race
 * @param {Lane} lane
 */
export const hasEarnedPlace = (race, { solved, place }) =>
  Boolean(solved) || race.lanes.some((other) => (other.place ?? 0) > (place ?? Infinity));

/**
 * The best first, each with the `place` to show, if any. During play that is as things stand, for
 * the lanes that have got anywhere.
 * @param {Race} race
 */
export function ranked(race) {
  const all = racers(race);
  if (race.phase === 'finished') {
    all.sort((a, b) => (a.place ?? 0) - (b.place ?? 0));
    return all.map((lane) =>
      isEndless(race) || hasEarnedPlace(race, lane) ? lane : { ...lane, place: null },
    );
  }
  const last = all.length + 1;
  all.sort((a, b) => (a.rank ?? last) - (b.rank ?? last) || Number(a.done) - Number(b.done));
  return all.map((lane) => ({ ...lane, place: lane.rank ?? null }));
}

/** By points over all rounds, with the places that those give. @param {Race} race */
export function byPoints(race) {
  const all = ranked(race).sort((a, b) => b.points - a.points);
  return all.map((lane) => ({
    ...lane,
    place: 1 + all.findIndex((it) => it.points === lane.points),
  }));
}
