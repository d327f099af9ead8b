// A race's facts in the reader's language.

/** @import { Lane, Race } from '../net/protocol.js' */
import { dayText } from '../days.js';
import { endingOf, gameName, menuOf } from '../games/menus.js';
import { t } from '../i18n.js';
import { durationText, line, timeText } from '../views/words.js';
import { isEndless } from './game.js';

/** @param {Race} race */
export function titleOf({ kind, round, daily }) {
  if (daily) return line(t('races.daily'), dayText(daily));
  if (kind === 'party') return t('races.round', { round });
  return t(kind === 'stranger' ? 'races.quick' : 'races.practice');
}

/** Warns that somebody may know the answer. @param {Pick<Race, 'own_puzzle' | 'known_deal'>} race */
export const dealText = ({ own_puzzle, known_deal }) =>
  own_puzzle ? t('race.own_puzzle') : known_deal && t('races.known_deal');

/** @param {Race} race */
export const termsOf = ({ game, options, seconds, ...race }) =>
  line(
    gameName(game),
    menuOf(game).terms(options),
    seconds && durationText(seconds),
    dealText(race),
  );

/** @param {Lane} lane */
export const detailOf = ({ solved, time_ms, hints }) =>
  line(solved && timeText(time_ms ?? 0), hints && `💡${hints}`);

/** @param {Race} race @param {Lane} lane */
export const resultOf = (race, lane) =>
  line(
    menuOf(race.game).scoreText(lane.score, lane.solved, race.phase !== 'finished'),
    detailOf(lane),
  );

/** Why a lane plays no more. @param {Race} race @param {Lane} lane */
export const doneText = (race, lane) =>
  lane.solved || isEndless(race) ? endingOf(race.game, lane) : t('race.out');

/** @param {Race} race */
export function progressOf(race) {
  const lanes = race.lanes.filter((lane) => !lane.vacant);
  return t('race.progress', {
    done: lanes.filter((lane) => lane.done).length,
    count: lanes.length,
  });
}

/** About how wide a text is, in em. Letters from U+2E80 on are mostly square. @param {string} text */
export const emsOf = (text) =>
  Math.ceil([...text].reduce((ems, letter) => ems + (letter < '\u2e80' ? 0.6 : 1), 0));
