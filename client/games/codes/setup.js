// The settings of a way to play Bulls and Cows.

/** @import { Rules } from '../../net/protocol.js' */
/** @import { Setup } from '../../state/setups.js' */
/** @import { Child } from '../../views/dom.js' */
import { t } from '../../i18n.js';
import { PRESETS, presetOf, variantOf } from '../../rules.js';
import { chooseRules, setUp, setupOf } from '../../state/setups.js';
import { chips, LEVELS, named, select, toggle } from '../../views/choices.js';
import { h } from '../../views/dom.js';
import { iconButton } from '../../views/parts.js';
import { durationText } from '../../views/words.js';
import { LONG_CLOCK_SECONDS, rulesText } from './words.js';

const CLOCKS = [0, 15, 30, 60, 180, 600, 86400];
const HEAD_STARTS = [0, 1, 2, 3, -1, -2, -3];
const [SHORTEST, LONGEST] = [2, 10];

/** @param {number} from @param {number} to */
const range = (from, to) => Array.from({ length: to - from + 1 }, (_, i) => from + i);

/** Chooses the nearest rules that allow a code. @param {Rules} rules @param {Partial<Rules>} changes */
function change(rules, changes) {
  const next = { ...rules, ...changes };
  if (next.from_one)
    Object.assign(next, { symbols: Math.min(next.symbols, 15), leading_zero: true });
  else delete next.from_one;
  if (!next.repeats) next.symbols = Math.max(next.symbols, next.length);
  chooseRules(next);
}

/** @param {Rules} rules @param {(length: number) => void} choose */
export function lengthStepper(rules, choose) {
  const longest = rules.repeats ? LONGEST : Math.min(LONGEST, rules.symbols);
  /** @param {'minus' | 'plus'} sign @param {string} label @param {number} length */
  const step = (sign, label, length) => {
    const allowed = length >= SHORTEST && length <= longest;
    const set = () => allowed && choose(length);
    return iconButton(sign, t(label), set, { 'aria-disabled': !allowed });
  };
  return h(
    'div.stepper.rapid',
    { role: 'group', 'aria-label': t('setup.length') },
    step('minus', 'setup.shorter', rules.length - 1),
    h('output', {}, t('rules.length', { count: rules.length })),
    step('plus', 'setup.longer', rules.length + 1),
  );
}

/** @param {Rules} rules */
function variants(rules) {
  const { length, symbols, repeats, from_one = false, leading_zero } = rules;
  /** A length that the player set stays, if the variant has room for it. @param {string} name */
  const choose = (name) => {
    const preset = PRESETS[name];
    const stays = presetOf(rules) === 'custom' && (preset.repeats || length <= preset.symbols);
    chooseRules(stays ? { ...preset, length } : preset);
  };
  /** @param {Partial<Rules>} changes */
  const set = (changes) => change(rules, changes);
  const counts = range(repeats ? 2 : length, from_one ? 15 : 16);
  return h(
    'details.fold',
    {},
    h('summary', {}, t('setup.variants')),
    h(
      'div.group',
      {},
      chips(t('setup.variant'), named('preset', Object.keys(PRESETS)), variantOf(rules), choose),
      select(t('setup.symbols'), counts, symbols, (symbols) => set({ symbols })),
      toggle(t('setup.repeats'), repeats, (repeats) => set({ repeats })),
      toggle(t('setup.from_one'), from_one, (from_one) => set({ from_one })),
      !from_one &&
        toggle(t('setup.leading_zero'), leading_zero, (leading_zero) => set({ leading_zero })),
    ),
  );
}

/** @param {Rules} rules @param {Child} note */
const rulesPicker = (rules, note) =>
  h(
    'fieldset.group',
    {},
    h('legend', {}, t('rules.title')),
    lengthStepper(rules, (length) => change(rules, { length })),
    h('p.muted', {}, rulesText(rules)),
    note,
    variants(rules),
  );

/** @param {number} clock @param {(clock: number) => void} choose */
export function clockMenu(clock, choose) {
  const clocks = [...new Set([...CLOCKS, clock])].sort((one, other) => one - other);
  /** @param {number} seconds */
  const textOf = (seconds) => (seconds ? durationText(seconds) : t('rules.no_clock'));
  return select(t('setup.clock'), clocks, clock, choose, textOf);
}

/** @param {number} headStart @param {(headStart: number) => void} choose */
export function headStartMenu(headStart, choose) {
  /** @param {number} lead */
  const textOf = (lead) =>
    t(`setup.ahead.${lead > 0 ? 'me' : lead < 0 ? 'them' : 'none'}`, { free: Math.abs(lead) });
  return select(t('terms.head_start'), HEAD_STARTS, headStart, choose, textOf);
}

/**
 * In turns, or both at once.
 * @param {Pick<Setup, 'together' | 'clock'>} setup
 * @param {(together: boolean) => void} choose
 */
export function pace({ together, clock }, choose) {
  /** @type {[boolean, string][]} */
  const options = [
    [false, t('terms.in_turns')],
    [true, t('terms.together')],
  ];
  return h(
    'div.group',
    {},
    chips(t('setup.pace'), options, together, choose),
    together && h('p.muted', {}, t('terms.together.about')),
    !together && clock >= LONG_CLOCK_SECONDS && h('p.callout', {}, t('terms.together.suits')),
  );
}

/** @param {string} action @param {(keyof Setup)[]} fields */
export function setup(action, fields) {
  const { rules, level, contest, clock, first, equalTurns, together, headStart } = setupOf(action);
  /** @param {Partial<Setup>} changes */
  const set = (changes) => setUp(action, changes);
  /** @param {Child} picker @param {string} key */
  const explained = (picker, key) => h('div.group', {}, picker, h('p.muted', {}, t(key)));
  const isQuick = action === 'stranger';
  const levelLegend = t(isQuick ? 'setup.level.fallback' : 'setup.level');
  const contests = /** @type {[Setup['contest'], string][]} */ (
    named('contest', ['turns', 'race'])
  );
  const starters = named('first', ['random', 'me', 'opponent']);
  const controls = {
    rules: rulesPicker(rules, isQuick && h('p.muted', {}, t('setup.pairing'))),
    level: explained(
      chips(levelLegend, named('level', LEVELS), level, (level) => set({ level })),
      `level.${level}.about`,
    ),
    contest: explained(
      chips(t('setup.contest'), contests, contest, (contest) => set({ contest })),
      `contest.${contest}.about`,
    ),
    clock: clockMenu(clock, (clock) => set({ clock })),
    together: pace({ together, clock }, (together) => set({ together })),
    headStart: headStartMenu(headStart, (headStart) => set({ headStart })),
    first: chips(t('setup.first'), starters, first, (first) => set({ first })),
    equalTurns: toggle(t('setup.equal_turns'), equalTurns, (equalTurns) => set({ equalTurns })),
  };
  return h(
    'div.stack',
    {},
    fields.map((field) => controls[field]),
  );
}
