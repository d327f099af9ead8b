// What Bulls and Cows puts on the home screen: its actions, and its rows in the list of games.

import { setupForm } from '../games/codes/lazy.js';
import { outcomeOf, rulesName } from '../games/codes/words.js';
/** @import { Summary } from '../net/protocol.js' */
/** @import { Setup } from '../state/setups.js' */
/** @import { Action } from '../home/actions.js' */
import { t } from '../i18n.js';
import { isWithPerson } from '../state/history.js';
import { openRoom } from '../state/place.js';
import { go } from '../state/router.js';
import { setupOf } from '../state/setups.js';
import { load } from '../state/storage.js';
import { state } from '../state/store.js';
import { botName, clockText, line } from '../views/words.js';

/** @param {string} name @param {string} opponent */
function create(name, opponent) {
  openRoom(name, () => {
    const { rules, level, clock, first, equalTurns } = setupOf(name);
    const turns = { first, equal_turns: equalTurns, turn_seconds: clock || undefined };
    return { type: 'create', opponent, level, rules, ...turns };
  });
}

/**
 * @param {Action['icon']} name
 * @param {(keyof Setup)[]} fields The settings that it has. No other acts on it.
 * @param {() => void} start
 * @returns {Action}
 */
function action(name, fields, start) {
  const { rules, level, clock, first, equalTurns } = setupOf(name);
  const terms = [
    name === 'bot' && t(`level.${level}`),
    rulesName(rules),
    (clock || name === 'friend') && clockText(clock),
    first !== 'random' && t(`first.${first}.short`),
    !equalTurns && t('rules.sudden'),
  ];
  return {
    name,
    icon: name,
    title: t(`mode.${name}`),
    about: t(name === 'solo' && clock ? 'mode.solo.timed' : `mode.${name}.about`),
    terms: line(...terms),
    start,
    setup: () => setupForm(name, fields),
  };
}

function solver() {
  /** @type {Partial<Pick<Setup, 'rules'>> & { clues?: { a: number }[] }} */
  const { rules, clues = [] } = load('solver', {});
  const words = { title: t('mode.solver.short'), about: t('mode.solver') };
  const fresh = { ...action('solver', ['rules'], () => go('#solver/new')), ...words };
  if (!rules || !clues.length || clues.some((clue) => clue.a === rules.length)) return fresh;
  const about = t('mode.solver.resume', { turn: clues.length + 1 });
  return { ...fresh, about, terms: rulesName(rules), start: () => go('#solver'), setup: undefined };
}

/** @type {(keyof Setup)[]} */
const TURNS = ['clock', 'first', 'equalTurns'];

export const actions = () => [
  { ...action('friend', ['rules', ...TURNS], () => create('friend', 'friend')), wide: true },
  action('bot', ['level', 'rules', ...TURNS], () => create('bot', 'bot')),
  action('stranger', ['rules', 'level'], () => go('#queue')),
  action('solo', ['rules', 'clock'], () => create('solo', 'none')),
  solver(),
];

/** @param {Summary} game */
function opponentOf(game) {
  if (game.kind === 'solo') return t('mode.solo');
  if (game.bot && !game.stand_in) return botName(game.bot);
  if (game.opponent_erased) return t('player.erased');
  const { unfinished = [], finished = [] } = state.history ?? {};
  const id = game.opponent_id;
  const isTwin = (/** @type {Summary} */ other) =>
    other.opponent === game.opponent && other.opponent_id && other.opponent_id !== id;
  const mark = id && [...unfinished, ...finished].some(isTwin) ? ` #${id.slice(0, 4)}` : '';
  return game.opponent ? game.opponent + mark : t('games.invite', { room: game.room });
}

/** @param {Summary} game */
function statusOf(game) {
  if (game.rematch_offered) return 'games.rematch';
  if (game.challenge && game.result) return 'games.unaccepted';
  if (game.challenge && game.you === 1) return 'games.challenge';
  const isUnjoined = game.kind === 'friend' && !game.opponent;
  if (isUnjoined && game.result?.reason === 'abandoned') return 'games.expired';
  if (game.result) return `result.${outcomeOf(game)}`;
  if (game.phase === 'playing') return game.your_move ? 'turn.yours' : 'games.their_turn';
  return game.your_move ? 'secret.title' : `games.${game.phase}`;
}

/** @param {Summary} game */
export const describe = (game) => ({
  title: opponentOf(game),
  facts: [
    rulesName(game.rules),
    game.turns && t('count.guesses', { count: game.turns }),
    game.stand_in && t('games.stand_in'),
  ],
  status: t(statusOf(game)),
  look: game.result ? outcomeOf(game) : '',
  dismissible: !(game.phase === 'playing' && isWithPerson(game)),
});
