// Bulls and Cows' facts in the reader's language and notation.

/** @import { Feedback, Rules, View } from '../../net/protocol.js' */
import { t } from '../../i18n.js';
import { alphabet, presetOf, variantOf } from '../../rules.js';
import { state } from '../../state/store.js';
import { line } from '../../views/words.js';

/** @type {Record<string, string>} The letters for `a` and `b`. */
export const NOTATIONS = { ab: 'AB', bulls: 'BC', strikes: 'SB', hits: 'HB', cyrillic: 'БК' };

/** With a turn clock this long, nobody stays to watch it. */
export const LONG_CLOCK_SECONDS = 600;

export const chosenNotation = () => state.prefs.notation || t('usual.notation');

/** Whether the game on the screen is one that is played with coloured pegs. */
export function hasPegs() {
  const rules = state.view?.rules ?? state.race?.options?.rules ?? state.screen?.rules?.();
  return Boolean(rules) && ['mastermind', 'hit_blow'].includes(variantOf(rules));
}

/** Mastermind has its own. */
export const notation = () =>
  hasPegs() && chosenNotation() !== 'hits' ? 'pegs' : chosenNotation();

export const letters = () => NOTATIONS[notation()] ?? 'BW';

/** @param {Feedback} feedback */
export const feedbackText = ({ a, b }) => `${a}${letters()[0]}${b}${letters()[1]}`;

/** The values for a text about codes. @param {Rules} rules */
export const bounds = (rules) => ({
  length: rules.length,
  lowest: alphabet(rules)[0],
  highest: alphabet(rules).pop(),
});

/** @param {Rules} rules */
export function rulesText(rules) {
  const text = t(rules.repeats ? 'rules.repeating' : 'rules.distinct', bounds(rules));
  return rules.leading_zero ? text : `${text} · ${t('rules.no_leading_zero')}`;
}

/** @param {Rules} rules Called by their variant and any unusual length, or else spelt out. */
export function rulesName(rules) {
  const variant = variantOf(rules);
  if (variant === 'custom') return rulesText(rules);
  const name = t(`preset.${variant}`);
  if (presetOf(rules) === variant) return name;
  return line(variant !== 'classic' && name, t('rules.length', { count: rules.length }));
}

/** @param {number} lead The reader's free guesses or, below 0, the opponent's. */
export const headStartText = (lead) =>
  lead !== 0 &&
  t('terms.ahead', { name: t(lead > 0 ? 'player.you' : 'player.opponent'), free: Math.abs(lead) });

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
