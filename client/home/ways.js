// The ways to play a game. Any game is raced, and Bulls and Cows has duels too.

/** @import { Setup } from '../state/setups.js' */
/** @import { Action } from './actions.js' */
import { day } from '../days.js';
import { setupForm } from '../games/codes/lazy.js';
import { headStartText, rulesName } from '../games/codes/words.js';
import { FIRST, factsOf } from '../games/list.js';
import { menuOf } from '../games/menus.js';
import { t } from '../i18n.js';
import { attemptAt } from '../state/history.js';
import { openRoom } from '../state/place.js';
import { go } from '../state/router.js';
import { bySeat, setupOf } from '../state/setups.js';
import { lazy, part } from '../views/lazy.js';
import { botName, clockText, durationText, line } from '../views/words.js';
import { roundOf } from './round.js';
import { outcomeOf } from './rows.js';

const raceSetup = lazy(async () => (await import('./race-setup.js')).setup, part);

/** From this width, a host who takes no lane is taken to be at a projector. */
const PROJECTOR = '(min-width: 64rem)';

/** @type {(keyof Setup)[]} */
const TURNS = ['clock', 'headStart', 'first', 'equalTurns'];

/** @type {(keyof Setup)[]} What means nothing when both guess at once. */
const ORDER = ['first', 'equalTurns'];

/** @param {string} name @param {string} opponent */
const openDuel = (name, opponent) =>
  openRoom(name, () => {
    const { rules, level, clock, first, equalTurns, together, headStart } = setupOf(name);
    const order = together ? { together } : { first, equal_turns: equalTurns };
    const turns = { ...order, turn_seconds: clock || undefined };
    const head_start = headStart ? bySeat(headStart, 0) : undefined;
    return { type: 'create', opponent, level, rules, ...turns, head_start };
  });

/** @param {string} name @param {string} game @param {object} more */
const openRace = (name, game, more) =>
  openRoom(name, () => ({
    type: 'create_race',
    game,
    options: menuOf(game).options(name),
    ...more,
  }));

/** @param {string} name */
const isRace = (name) => setupOf(name).contest === 'race';

/**
 * The name, terms and form of a way to play Bulls and Cows.
 * @param {string} name
 * @param {(keyof Setup)[]} fields The settings that it has.
 */
function duelSettings(name, fields) {
  const { rules, level, clock, first, equalTurns, together, headStart } = setupOf(name);
  const order = [first !== 'random' && t(`first.${first}.short`), !equalTurns && t('rules.sudden')];
  const turns = [
    (clock || name === 'friend') && clockText(clock),
    ...(together ? [t('terms.together')] : order),
    headStartText(headStart),
  ];
  const manner = isRace(name) ? [t('contest.race')] : turns;
  const unused = () => (isRace(name) ? TURNS : setupOf(name).together ? ORDER : []);
  const shown = () => fields.filter((field) => !unused().includes(field));
  return {
    name,
    terms: line(name === 'bot' && t(`level.${level}`), rulesName(rules), ...manner),
    setup: () => setupForm(name, shown()),
  };
}

/**
 * The name, terms and form of a race.
 * @param {string} game
 * @param {'party' | 'quick' | 'practice' | 'bot'} kind
 * @param {...(string | false)} more Its terms beside the game's options.
 */
function raceSettings(game, kind, ...more) {
  const [name, menu] = [`${kind}-${game}`, menuOf(game)];
  return {
    name,
    terms: line(menu.terms(menu.options(name)), ...more),
    setup: menu.setup || kind !== 'practice' ? () => raceSetup(game, kind) : undefined,
  };
}

/** @returns {Action} */
export const friend = () => ({
  ...duelSettings('friend', ['together', 'rules', ...TURNS]),
  icon: 'friend',
  title: 'mode.friend',
  start: () => openDuel('friend', 'friend'),
});

/** @param {string} game @returns {Action} */
export function bot(game) {
  const level = () => setupOf(`bot-${game}`).level;
  const settings =
    game === FIRST
      ? duelSettings('bot', ['level', 'contest', 'rules', ...TURNS])
      : raceSettings(game, 'bot', botName(level()));
  const start = () =>
    game === FIRST && !isRace('bot')
      ? openDuel('bot', 'bot')
      : openRace(settings.name, game, { seats: 2, bots: [level()] });
  return { ...settings, icon: 'bot', title: 'mode.bot', start };
}

/** @param {string} game @returns {Action} */
export const quick = (game) => ({
  ...(game === FIRST
    ? duelSettings('stranger', ['contest', 'rules', 'level'])
    : raceSettings(game, 'quick', durationText(factsOf(game).seconds))),
  icon: 'stranger',
  title: 'mode.stranger',
  about: t('races.quick.about'),
  start: () => go(game === FIRST && !isRace('stranger') ? '#queue' : `#race/${game}`),
});

/** @param {string} game @returns {Action} */
export const practice = (game) => ({
  ...(game === FIRST ? duelSettings('solo', ['rules', 'clock']) : raceSettings(game, 'practice')),
  icon: 'hint',
  title: 'races.practice',
  about: t('races.practice.about'),
  start: () =>
    game === FIRST ? openDuel('solo', 'none') : openRace(`practice-${game}`, game, { seats: 1 }),
});

/** @param {string} game @returns {Action} */
export function party(game) {
  const name = `party-${game}`;
  const start = () => {
    const { sit } = setupOf(name);
    const hash = !sit && matchMedia(PROJECTOR).matches ? '#screen' : '';
    openRoom(name, () => ({ type: 'create_race', sit, ...roundOf(game) }), hash);
  };
  const [{ sit }, { seconds, puzzle }] = [setupOf(name), roundOf(game)];
  const more = [
    durationText(seconds),
    Boolean(puzzle) && t('races.own'),
    !sit && t('races.no_lane'),
  ];
  return {
    ...raceSettings(game, 'party', ...more),
    icon: 'party',
    title: 'races.party',
    about: t('races.party.about'),
    start,
  };
}

/** @param {string} game @returns {Action} */
export function daily(game) {
  const name = `daily-${game}`;
  const attempt = attemptAt(game, day());
  return {
    name,
    icon: attempt?.phase === 'finished' ? 'check' : 'daily',
    title: 'races.daily',
    about: attempt ? outcomeOf(attempt) : t('races.daily.about'),
    start: () => openRoom(name, () => ({ type: 'daily', game, date: day() })),
  };
}
