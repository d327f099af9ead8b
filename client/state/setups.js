// What each way to play will start. All share one choice of rules, and keep the rest to themselves.

/** @import { Rules } from '../net/protocol.js' */
import { t } from '../i18n.js';
import { PRESETS, presetOf } from '../rules.js';
import { load } from './storage.js';
import { prefer, state } from './store.js';

/**
 * @typedef {object} Setup
 * @property {Rules} rules
 * @property {string} level
 * @property {number} clock Seconds a guess; 0 for no clock.
 * @property {string} first
 * @property {boolean} equalTurns
 * @property {boolean} together
 * @property {number} headStart The player's free guesses or, below 0, the opponent's.
 * @property {'turns' | 'race'} contest How Bulls and Cows is played against the bot or strangers.
 */

/**
 * @typedef {object} RaceSetup
 * @property {boolean} sit Whether the host takes a lane.
 * @property {number} [seconds] The time limit, if not the game's own.
 * @property {object} [options] Those of a game that has others than `rules`.
 */

const DEFAULTS = {
  level: 'medium',
  clock: 0,
  first: 'random',
  equalTurns: true,
  together: false,
  headStart: 0,
  contest: /** @type {const} */ ('turns'),
  sit: true,
};

/** @type {Record<string, (keyof Setup)[]>} What each takes from the one setup of 0.1.0. */
const INHERITED = {
  friend: ['clock', 'first', 'equalTurns'],
  bot: ['level', 'clock', 'first', 'equalTurns'],
};

/** @type {Record<string, string>} A duel and its race are one action, which 0.2.0 stored as two. */
const RACES = { bot: 'bot-codes', stranger: 'quick-codes', solo: 'practice-codes' };

/** @param {string} action */
const merged = (action) => Object.keys(RACES).find((duel) => RACES[duel] === action) ?? action;

/**
 * The player's, the host's, or else the language's. The daily puzzle has the host's for everyone.
 * @param {string} action
 */
function rulesOf(action) {
  const hosts = state.welcome?.rules ?? PRESETS.classic;
  if (action.startsWith('daily-')) return hosts;
  const usual = presetOf(hosts) === 'classic' && PRESETS[t('usual.preset')];
  return state.prefs.rules ?? (usual || hosts);
}

/** @param {string} name An action's. @returns {Setup & RaceSetup} */
export function setupOf(name) {
  const action = merged(name);
  const prefs = /** @type {Partial<Setup>} */ (state.prefs);
  const inherited = (INHERITED[action] ?? []).filter((key) => (prefs[key] ?? null) !== null);
  return {
    ...DEFAULTS,
    rules: rulesOf(action),
    ...Object.fromEntries(inherited.map((key) => [key, prefs[key]])),
    ...state.prefs.setups[RACES[action]],
    ...state.prefs.setups[action],
  };
}

/** A `headStart` as the server takes it. @param {number} headStart @param {number} you */
export const bySeat = (headStart, you) =>
  [0, 1].map((seat) => Math.max(0, seat === you ? headStart : -headStart));

/** Another tab may have changed some. */
const storedSetups = () => load('prefs', state.prefs).setups ?? {};

/** @param {string} name An action's. @param {Partial<Omit<Setup, 'rules'> & RaceSetup>} changes */
export function setUp(name, changes) {
  const action = merged(name);
  prefer({
    setups: { ...storedSetups(), [action]: { ...state.prefs.setups[action], ...changes } },
  });
}

/**
 * 0.2.0 stored rules with each action. Those hold until the player next chooses.
 * @param {Rules} rules
 */
export function chooseRules(rules) {
  const setups = Object.entries(storedSetups()).map(([action, setup]) => [
    action,
    Object.fromEntries(Object.entries(setup ?? {}).filter(([key]) => key !== 'rules')),
  ]);
  prefer({ rules, setups: Object.fromEntries(setups) });
}
