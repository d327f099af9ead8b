import { state } from '../state/store.js';
import { closeDialog } from './dialog.js';

/** @param {ParentNode | null} parent @param {string} selector */
function press(parent, selector) {
  const button = parent?.querySelector(selector);
  if (button instanceof HTMLElement) button.click();
  return Boolean(button);
}

/**
 * The key's name, with a letter in lower case. Where the layout has no Latin letter there, as the
 * Russian and Korean ones have none, it is the letter of that place on a US keyboard.
 * @param {KeyboardEvent} event
 */
export function keyOf({ key, code }) {
  if (/^[ -~]$/.test(key)) return key.toLowerCase();
  const isForeign = [...key].length === 1 || key === 'Process';
  return (isForeign && code.match(/^Key(.)$/)?.[1].toLowerCase()) || key;
}

/**
 * Offers a key to the screen, then to the button that has it as its `aria-keyshortcuts`, or else
 * lets a physical keyboard type into the screen's #entry field without a click on it first.
 * @param {KeyboardEvent} event
 */
export function routeKey(event) {
  const { key, target } = event;
  // Safari ends a composition before its Enter arrives, and marks that key only by this code.
  if (event.isComposing || event.keyCode === 229) {
    if (key === 'Enter') return event.preventDefault();
  }
  if (state.dialog && key === 'Escape') return closeDialog();
  if (state.dialog && !document.querySelector('[role=dialog] #entry')) return;
  if (!(target instanceof Element)) return;
  if (target.closest('select, textarea, input:not([type=radio]):not(#entry)')) return;

  if (!state.dialog && state.screen?.key?.(event)) return event.preventDefault();

  const command = event.ctrlKey || event.metaKey || event.altKey;
  const name = keyOf(event);
  const shortcut = !state.dialog && !command && !event.isComposing && /^\w+$/.test(name);
  if (shortcut && press(document, `[aria-keyshortcuts~="${name}" i]`))
    return event.preventDefault();

  const field = document.getElementById('entry');
  if (!(field instanceof HTMLInputElement) || target === field) return;
  if (key === 'Enter' && !target.closest('a, button, summary')) {
    event.preventDefault();
    press(field.form, '[type=submit]');
  } else if (!command && /^Arrow(Left|Right)$/.test(key) && !target.closest('input')) {
    field.focus();
    field.dispatchEvent(new KeyboardEvent('keydown', { key }));
  } else if (command ? name === 'v' : /^(\S|Backspace|Process)$/u.test(key)) {
    field.focus();
    field.selectionStart = field.value.length;
  }
}
