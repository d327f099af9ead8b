// Notes on which symbol can stand in which place: a row for each place, a column for each symbol.

/** @import { Rules } from '../../net/protocol.js' */
import { t } from '../../i18n.js';
import { alphabet } from '../../rules.js';
import { state, update } from '../../state/store.js';
import { h } from '../../views/dom.js';
import { keyOf } from '../../views/keyboard.js';
import { erase, mark } from './draft.js';
import { placeKey } from './parts.js';

/** @type {Record<string, number[] | undefined>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** The one cell that Tab stops at. */
let current = { place: 0, column: 0 };

/** @param {Rules} rules */
export function places(rules) {
  const symbols = alphabet(rules);
  const { notes } = state.pad;

  /** @param {Element} grid @param {number} place @param {number} column */
  function focus(grid, place, column) {
    const cell = grid.children[place]?.querySelectorAll('button')[column];
    cell?.focus();
  }

  /** @param {Event & { currentTarget: Element }} event */
  function onkeydown(event) {
    if (!(event instanceof KeyboardEvent) || event.ctrlKey || event.metaKey || event.altKey) return;
    const { place, column } = current;
    const [step, typed] = [ARROWS[event.key], keyOf(event).toUpperCase()];
    if (step) focus(event.currentTarget, place + step[0], column + step[1]);
    else if (symbols.includes(typed)) mark(placeKey(place, typed));
    else if (event.key === 'Backspace') erase();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  /** @param {number} place @param {string} symbol @param {number} column */
  function cell(place, symbol, column) {
    const key = placeKey(place, symbol);
    const note = notes[key] ?? (notes[symbol] === 'out' && 'out');
    return h(
      'button',
      {
        type: 'button',
        class: note,
        tabindex: place === current.place && column === current.column ? 0 : -1,
        'aria-label': note ? t(`notes.${note}`, { symbol }) : undefined,
        onclick: () => mark(key),
        onfocus() {
          current = { place, column };
          update();
        },
      },
      symbol,
    );
  }

  const rows = Array.from({ length: rules.length }, (_, place) =>
    h(
      'div',
      { role: 'group', 'aria-label': t('notes.place', { place: place + 1 }) },
      h('small', { 'aria-hidden': true }, place + 1),
      symbols.map((symbol, column) => cell(place, symbol, column)),
    ),
  );
  const mounted = (/** @type {Element} */ grid) => focus(grid, 0, 0);
  return h('div.by-place.rapid', { key: 'places', onkeydown, mounted }, rows);
}
