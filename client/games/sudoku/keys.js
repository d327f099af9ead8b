// The keypad and the keyboard, for play and for the solver page.

import { t } from '../../i18n.js';
import { fold } from '../../typing.js';
import { h } from '../../views/dom.js';
import { button } from '../../views/parts.js';
import { DIGITS } from './cells.js';

/** @type {Record<string, number[] | undefined>} Rows and columns to go on by, round the edge. */
const ARROWS = { ArrowUp: [8, 0], ArrowDown: [1, 0], ArrowLeft: [0, 8], ArrowRight: [0, 1] };

/** Where an arrow key takes the cursor. @param {number | null} cursor @param {string} key */
export function moved(cursor, key) {
  const by = ARROWS[key];
  if (!by || cursor === null) return by ? 0 : null;
  return ((Math.floor(cursor / 9) + by[0]) % 9) * 9 + ((cursor + by[1]) % 9);
}

/**
 * The digit that a key types, `.` if it erases, and whether Shift makes it a note. On keyboards
 * whose digits need Shift, that is no note. Ask this before `moved`, since Shift turns the number
 * pad's keys into arrows.
 * @param {KeyboardEvent} event
 */
export function typed(event) {
  const { key, code, shiftKey, ctrlKey, metaKey, altKey } = event;
  if (ctrlKey || metaKey || altKey) return null;
  const onPad = code.match(/^Numpad([1-9])$/)?.[1];
  // Windows hides the Shift, which then shows only in that Num Lock gave no digit.
  const isShifted = shiftKey || (key !== onPad && event.getModifierState('NumLock'));
  if (onPad && isShifted) return { symbol: onPad, isNote: true };
  const symbol = key.length === 1 ? fold(key) : key;
  if (DIGITS.includes(symbol)) return { symbol, isNote: false };
  if (/^(0|\.|Backspace|Delete)$/.test(symbol)) return { symbol: '.', isNote: false };
  const digit = code.match(/^Digit([1-9])$/)?.[1];
  return digit ? { symbol: digit, isNote: shiftKey } : null;
}

/** A digit that is in the grid nine times is dimmed. @param {string} grid @param {(digit: string) => void} press */
export function keypad(grid, press) {
  const keys = DIGITS.map((digit) => {
    const isDone = grid.split(digit).length > 9;
    return button(digit, () => press(digit), {
      class: ['key', isDone && 'done'],
      'aria-label': isDone ? t('sudoku.key.done', { digit }) : undefined,
    });
  });
  return h('div.keypad.sudoku-keys', {}, keys);
}
