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
import { rulesText } from './words.js';

const CLOCKS = [0, 15, 30, 60, 180, 600, 86400];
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

/** @param {Rules} rules */
function lengthStepper(rules) {
  const longest = rules.repeats ? LONGEST : Math.min(LONGEST, rules.symbols);
  /** @param {'minus' | 'plus'} sign @param {string} label @param {number} length */
  const step = (sign, label, length) => {
    const allowed = length >= SHORTEST && length <= longest;
    const set = () => allowed && change(rules, { length });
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
    lengthStepper(rules),
    h('p.muted', {}, rulesText(rules)),
    note,
    variants(rules),
  );

/** @param {string} action @param {(keyof Setup)[]} fields */
export function setup(action, fields) {
  const { rules, level, contest, clock, first, equalTurns } = setupOf(action);
  /** @param {Partial<Setup>} changes */
  const set = (changes) => setUp(action, changes);
  /** @param {number} seconds */
  const clockText = (seconds) => (seconds ? durationText(seconds) : t('rules.no_clock'));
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
    clock: select(t('setup.clock'), CLOCKS, clock, (clock) => set({ clock }), clockText),
    first: chips(t('setup.first'), starters, first, (first) => set({ first })),
    equalTurns: toggle(t('setup.equal_turns'), equalTurns, (equalTurns) => set({ equalTurns })),
  };
  return h(
    'div.stack',
    {},
    fields.map((field) => controls[field]),
  );
}
