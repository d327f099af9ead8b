/**
 * Lets a physical keyboard type into the screen's #entry field without a click on it first.
 * @param {KeyboardEvent} event
 */
export function routeKey(event) {
  const { key, target } = event;
  // Safari ends a composition before its Enter arrives, and marks that key only by this code.
  if (key === 'Enter' && (event.isComposing || event.keyCode === 229)) {
    return event.preventDefault();
  }
  const field = document.getElementById('entry');
  if (!(field instanceof HTMLInputElement && target instanceof Element)) return;
  if (target.closest('dialog, select, input:not([type=radio])')) return;

  const command = event.ctrlKey || event.metaKey || event.altKey;
  if (key === 'Enter' && !target.closest('a, button, summary')) {
    event.preventDefault();
    field.form?.requestSubmit();
  } else if (command ? key === 'v' : /^(\S|Backspace|Process)$/u.test(key)) {
    field.focus();
    field.selectionStart = field.value.length;
  }
}
