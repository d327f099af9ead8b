// Where a secret or a guess is typed: a real text field under the tiles, and a keypad.

/** @import { Rules } from '../../net/protocol.js' */
/** @import { Child } from '../../views/dom.js' */
import { t } from '../../i18n.js';
import { alphabet } from '../../rules.js';
import { state, update } from '../../state/store.js';
import { h } from '../../views/dom.js';
import { button, form, VERBATIM } from '../../views/parts.js';
import { problemText } from '../../views/words.js';
import { erase, GAP, mark, nextSlot, press, readDraft, setDraft, type } from './draft.js';
import { places } from './places.js';
import { bounds } from './words.js';

/**
 * @typedef {object} Purpose
 * @property {() => void} submit
 * @property {string} label Of the field.
 * @property {string} action On the button that submits.
 * @property {boolean} ready Whether submitting can succeed now.
 * @property {Child[]} tools
 * @property {Child} tip Shown while nothing is refused.
 * @property {boolean} [masked]
 * @property {boolean} [noted] Whether keys take notes, and a slot can be chosen.
 */

/** @param {Rules} rules @param {Purpose} purpose @param {ReturnType<typeof readDraft>} reading */
function field(rules, { label, masked, noted }, { code, at }) {
  const symbols = [...code].map((symbol) => (symbol === GAP ? '' : symbol));
  const next = Math.min(nextSlot(), rules.length - 1);
  /** @param {number} slot */
  const choose = (slot) => noted && slot >= 0 && slot < rules.length && update({ slot });
  // Too long a code gets more tiles, up to what a phone can show.
  const length = Math.min(Math.max(symbols.length, rules.length), 14);
  const slots = Array.from({ length }, (_, i) => {
    const look = [
      symbols[i] ? 'full' : 'empty',
      i === at && 'wrong',
      i === next && 'next',
      i === state.slot && 'chosen',
    ];
    const shown = symbols[i] && (masked ? '•' : symbols[i]);
    return h('span.tile', { class: look, 'data-symbol': shown }, shown);
  });
  const input = h('input', {
    ...VERBATIM,
    id: 'entry',
    value: state.pad.draft,
    inputmode: 'none',
    'aria-label': label,
    'aria-invalid': at !== undefined,
    'aria-describedby': 'remark',
    oninput(event) {
      const { value } = event.currentTarget;
      // Rewriting the field would break off an input method's composition.
      if (event instanceof InputEvent && event.isComposing) setDraft(value);
      else type(rules, value);
    },
    // The field lies over the tiles, so it gets their taps.
    onclick(event) {
      if (!(event instanceof MouseEvent)) return;
      const tiles = [...(event.currentTarget.nextElementSibling?.children ?? [])];
      const boxes = tiles.map((tile) => tile.getBoundingClientRect());
      choose(boxes.findIndex(({ left, right }) => left <= event.clientX && event.clientX <= right));
    },
    onkeydown(event) {
      if (!(event instanceof KeyboardEvent) || event.shiftKey || event.isComposing) return;
      if (event.key === 'ArrowLeft') choose(nextSlot() - 1);
      if (event.key === 'ArrowRight') choose(nextSlot() + 1);
    },
    // The tiles show no caret, so it stays at the end.
    onbeforeinput({ currentTarget: input }) {
      if (input.selectionStart === input.selectionEnd) input.selectionStart = input.value.length;
    },
  });
  const row = h('span.tiles', { 'aria-hidden': true, '--length': length }, slots);
  return h('div.entry', {}, input, row);
}

/** @param {Rules} rules @param {Purpose} purpose @param {string} code */
function keypad(rules, { masked, noted }, code) {
  const symbols = alphabet(rules);
  const keys = symbols.map((symbol) => {
    const note = state.pad.notes[symbol];
    return h(
      'button.button.key',
      {
        type: 'button',
        class: [note, !masked && code.includes(symbol) && 'used'],
        'aria-label': note && t(`notes.${note}`, { symbol }),
        onclick: () => press(rules, symbol),
        oncontextmenu(event) {
          event.preventDefault();
          if (noted) mark(symbol);
        },
      },
      h('span', { 'data-symbol': symbol }, symbol),
    );
  });
  const columns = symbols.length > 6 ? Math.ceil(symbols.length / 2) : symbols.length;
  return h('div.keypad', { class: state.marking && 'marking', '--columns': columns }, keys);
}

const toggleNotes = () => update({ marking: !state.marking, earlierNotes: [], refusal: null });

export function notesButton() {
  const keys = state.marking ? 'N Escape' : 'N';
  const props = { 'aria-pressed': state.marking, 'aria-keyshortcuts': keys };
  return button(t('action.notes'), toggleNotes, { icon: 'notes', ...props });
}

/**
 * A clicked key must not take the focus, nor leave it on another button, which Enter would press.
 * @param {Event} event
 */
function releaseFocus(event) {
  event.preventDefault();
  const focused = document.activeElement;
  if (focused instanceof HTMLElement && focused.id !== 'entry') focused.blur();
}

/** @param {Rules} rules @param {Purpose} purpose */
export function entry(rules, purpose) {
  const reading = readDraft(rules);
  const problem = reading.at === undefined ? state.refusal : reading.problem;
  const { marking } = state;
  const byPlace = marking && state.byPlace;
  const tip = marking ? t('notes.tip') : purpose.tip;
  const remark = problem ? problemText(problem, bounds(rules)) : tip;
  const ready = marking || (purpose.ready && !reading.problem);
  const tools = h(
    'div.tools',
    {},
    purpose.tools,
    marking &&
      button(t('notes.places'), () => update({ byPlace: !byPlace }), {
        icon: 'grid',
        'aria-pressed': byPlace,
        'aria-keyshortcuts': 'P',
      }),
    button(t(marking ? 'notes.undo' : 'entry.erase'), erase, {
      icon: 'erase',
      'aria-keyshortcuts': marking ? 'Backspace' : undefined,
    }),
    h(
      'button.button.send',
      { type: 'submit', class: ready && 'primary' },
      marking ? t('notes.done') : purpose.action,
    ),
  );
  return form(
    'dock',
    marking ? toggleNotes : purpose.submit,
    byPlace ? places(rules) : field(rules, purpose, reading),
    h('p.remark', { id: 'remark', role: 'status', class: problem && 'refusal' }, remark),
    h(
      'div.group',
      { onmousedown: releaseFocus },
      !byPlace && keypad(rules, purpose, reading.code),
      tools,
    ),
  );
}
