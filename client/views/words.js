// Game facts in the reader's language and notation.

/** @import { Feedback, Problem, Rules, View } from '../net/protocol.js' */
import { has, language, t } from '../i18n.js';
import { alphabet } from '../rules.js';
import { state } from '../state/store.js';

/** @type {Record<string, string>} The letters for `a` and `b`. */
export const NOTATIONS = { ab: 'AB', bulls: 'BC', strikes: 'SB' };

export const letters = () => NOTATIONS[state.prefs.notation];

/** @param {Feedback} feedback */
export const feedbackText = ({ a, b }) => `${a}${letters()[0]}${b}${letters()[1]}`;

/** @param {string} level */
export const botName = (level) => t('player.bot', { level: t(`level.${level}`) });

/** @param {View} view @param {number} index */
export function nameOf(view, index) {
  const seat = view.seats[index];
  if (!seat) return t('player.opponent');
  if (view.kind === 'solo' && index === 1) return t('player.puzzle');
  if (seat.bot && !seat.stand_in) return botName(seat.bot);
  // Isolated, so that a right-to-left name cannot reorder the sentence around it.
  const name = `\u2068${seat.name}\u2069`;
  return seat.stand_in ? t('player.stand_in', { name }) : name;
}

/** @param {View} view @param {number} index */
export const sideName = (view, index) =>
  index === view.you ? t('player.you') : nameOf(view, index);

/** @param {Rules} rules */
const bounds = (rules) => ({ length: rules.length, highest: alphabet(rules).at(-1) });

/** @param {Rules} rules */
export function rulesText(rules) {
  const text = t(rules.repeats ? 'rules.repeating' : 'rules.distinct', bounds(rules));
  return rules.leading_zero ? text : `${text} · ${t('rules.no_leading_zero')}`;
}

/** @param {Problem} problem @param {Rules} [rules] @param {Record<string, string>} [values] */
export function problemText({ code, reason, symbol }, rules, values) {
  const key = [`error.${code}.${reason}`, `error.${code}`].find(has) ?? 'error.unknown';
  return t(key, { symbol, ...(rules && bounds(rules)), ...values });
}

/** @param {number} count @param {boolean} exact */
export function countText(count, exact) {
  const notation = count >= 1e6 || !exact ? 'compact' : 'standard';
  const text = count.toLocaleString(language, { notation });
  return exact ? text : t('count.about', { count: text });
}

/** @param {number} seconds */
export function durationText(seconds) {
  const units = Object.entries({ day: 86400, hour: 3600, minute: 60 });
  const [unit, size] = units.find(([, size]) => seconds % size === 0) ?? ['second', 1];
  return (seconds / size).toLocaleString(language, { style: 'unit', unit, unitDisplay: 'long' });
}

/** @param {number} deadline */
export const secondsTo = (deadline) => Math.max(0, Math.ceil((deadline - Date.now()) / 1000));

/** @param {number} deadline */
export function countdown(deadline) {
  const seconds = secondsTo(deadline);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const parts = hours ? [hours, minutes, seconds % 60] : [minutes, seconds % 60];
  return parts.map((part, i) => String(part).padStart(i ? 2 : 1, '0')).join(':');
}

/**
 * How a finished game went for its reader: the end of a `result.` key.
 * @param {Pick<View, 'kind' | 'you' | 'result'>} game
 */
export function outcomeOf({ kind, you, result }) {
  if (kind === 'solo') return result?.reason === 'solved' ? 'puzzle_solved' : 'puzzle_unsolved';
  if (result?.winner === null) {
    return ['both_solved', 'turn_limit'].includes(result.reason) ? 'draw' : 'no_winner';
  }
  if (you === null) return 'winner';
  return result?.winner === you ? 'won' : 'lost';
}
