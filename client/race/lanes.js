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

/** A party is joined by its first round's code all evening. @param {Race} race */
export const entrance = ({ room, party }) => ({ room: party ?? room });

/** Whether a lane's player is missed. In homework nobody is. @param {Race} race @param {Lane} lane */
export const isAway = (race, lane) =>
  !(race.homework || lane.online || lane.ghost || lane.vacant || lane.erased);

/** @param {Race} race */
export const seated = (race) => race.lanes.filter((lane) => !lane.vacant && !lane.ghost).length;

/** @typedef {Pick<Lane, 'name' | 'bot' | 'erased' | 'ghost' | 'program'>} Named */

/** @param {Named} lane */
function nameOf({ name, bot, erased, ghost, program }) {
  const own = bot ? botName(bot) : erased ? t('player.erased') : name;
  return ghost || program
    ? t(ghost ? 'race.ghost' : 'player.program', { name: isolate(own) })
    : own;
}

/** @param {string} name */
const looks = (name) => name.normalize('NFKC').toLowerCase();

/**
 * Adds the name to show. Those of one name are numbered in the order given.
 * @template {Named} Player
 * @param {Player[]} players
 */
export function labelled(players) {
  const names = players.map((player) => looks(nameOf(player)));
  const taken = new Set(names);
  return players.map((player, i) => {
    let suffix = '';
    if (names.indexOf(names[i]) !== names.lastIndexOf(names[i])) {
      for (let n = 1; taken.has(names[i] + suffix); n += 1) suffix = ` (${n})`;
      taken.add(names[i] + suffix);
    }
    return { ...player, label: isolate(nameOf(player)) + suffix, suffix };
  });
}

/**
 * The lanes that are in use, in the order of joining.
 * @param {Race} race
 * @returns {Racer[]}
 */
export function racers(race) {
  const all = race.lanes.map((lane, number) => ({ ...lane, number, mine: number === race.you }));
  return labelled(all.filter((lane) => !lane.vacant));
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

/**
 * Those who are ahead during play. They are never more than the better half, so nobody is shown as
 * the last.
 * @param {Race} race
 * @param {number} most
 */
export function leaders(race, most) {
  const all = ranked(race);
  return all.filter((lane) => lane.place).slice(0, Math.min(most, all.length >> 1 || 1));
}

/** By points over all rounds, with the places that those give. @param {Race} race */
export function byPoints(race) {
  const all = ranked(race).sort((a, b) => b.points - a.points);
  return all.map((lane) => ({
    ...lane,
    place: 1 + all.findIndex((it) => it.points === lane.points),
  }));
}
