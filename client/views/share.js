import { address } from '../net/http.js';
import { notify, state } from '../state/store.js';

/**
 * A room's address as other people can reach it.
 * @param {string} room
 */
export function roomLink(room) {
  const base = state.welcome?.public_url ?? state.welcome?.lan_url ?? address('');
  return `${base.replace(/\/$/, '')}/r/${room}`;
}

/** @param {string} text */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    notify('share.copied');
  } catch {
    notify(copyBySelection(text) ? 'share.copied' : 'share.failed');
  }
}

/**
 * The only way on plain http, where browsers withhold the clipboard.
 * @param {string} text
 */
function copyBySelection(text) {
  const focused = document.activeElement;
  const area = document.createElement('textarea');
  Object.assign(area, { value: text, readOnly: true, className: 'spoken' });
  document.body.append(area);
  area.select();
  const copied = document.execCommand('copy');
  area.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return copied;
}

/**
 * Opens the device's share sheet, or copies where there is none.
 * @param {string} text
 */
export async function share(text) {
  try {
    await navigator.share({ text });
  } catch (error) {
    if (!(error instanceof DOMException && error.name === 'AbortError')) await copy(text);
  }
}
