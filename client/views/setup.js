// The settings of the next game.

/** @import { Rules } from '../net/protocol.js' */
import { t } from '../i18n.js';
import { PRESETS, presetOf } from '../rules.js';
import { chosenRules, prefer, state, update } from '../state/store.js';
import { h } from './dom.js';
import { card, chips, named } from './parts.js';
import { durationText, rulesText } from './words.js';

const CLOCKS = [0, 15, 30, 60, 180, 600, 86400];

/** Keeps the custom fields open while they happen to spell a preset. */
let customising = false;

/**
 * @param {string} label
 * @param {number[]} values
 * @param {number} chosen
 * @param {(value: number) => void} choose
 * @param {(value: number) => string} [textOf]
 */
function select(label, values, chosen, choose, textOf = String) {
  const options = values.map((value) => h('option', { value: String(value) }, textOf(value)));
  const menu = h(
    'select',
    { value: String(chosen), onchange: (event) => choose(Number(event.currentTarget.value)) },
    options,
  );
  return h('label.field', {}, label, menu);
}

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => void} set */
function toggle(label, checked, set) {
  const box = h('input', { type: 'checkbox', checked, onchange: () => set(!checked) });
  return h('label.toggle', {}, box, label);
}

/** @param {number} from @param {number} to */
const range = (from, to) => Array.from({ length: to - from + 1 }, (_, i) => from + i);

/** @param {Rules} rules */
function customRules(rules) {
  /** @param {Partial<Rules>} changes */
  const set = (changes) => {
    const next = { ...rules, ...changes };
    if (!next.repeats) next.symbols = Math.max(next.symbols, next.length);
    customising = true;
    prefer({ rules: next });
  };
  const symbols = range(rules.repeats ? 2 : rules.length, 16);
  return h(
    'div.pair',
    {},
    select(t('setup.length'), range(2, 10), rules.length, (length) => set({ length })),
    select(t('setup.symbols'), symbols, rules.symbols, (symbols) => set({ symbols })),
    toggle(t('setup.repeats'), rules.repeats, (repeats) => set({ repeats })),
    toggle(t('setup.leading_zero'), rules.leading_zero, (leading_zero) => set({ leading_zero })),
  );
}

export function rulesPicker() {
  const rules = chosenRules();
  const preset = customising ? 'custom' : presetOf(rules);
  const options = named('preset', [...Object.keys(PRESETS), 'custom']);
  const picker = chips(t('rules.title'), options, preset, (name) => {
    customising = name === 'custom';
    if (customising) update();
    else prefer({ rules: PRESETS[name] });
  });
  const custom = preset === 'custom' && customRules(rules);
  return h('div.group', {}, picker, custom, h('p.muted', {}, rulesText(rules)));
}

export function levelPicker() {
  const { level } = state.prefs;
  const options = named('level', ['easy', 'medium', 'hard', 'master']);
  const picker = chips(t('setup.level'), options, level, (level) => prefer({ level }));
  return h('div.group', {}, picker, h('p.muted', {}, t(`level.${level}.about`)));
}

export function setup() {
  const { clock, first, equalTurns } = state.prefs;
  /** @param {number} seconds */
  const clockText = (seconds) => (seconds ? durationText(seconds) : t('rules.no_clock'));
  const starters = named('first', ['random', 'me', 'opponent']);
  return card(
    t('setup.title'),
    rulesPicker(),
    levelPicker(),
    h(
      'details',
      {},
      h('summary', {}, `${t('setup.turns')} · ${clockText(clock)}`),
      h(
        'div.group',
        {},
        select(t('setup.clock'), CLOCKS, clock, (clock) => prefer({ clock }), clockText),
        chips(t('setup.first'), starters, first, (first) => prefer({ first })),
        toggle(t('setup.equal_turns'), equalTurns, (equalTurns) => prefer({ equalTurns })),
      ),
    ),
  );
}
