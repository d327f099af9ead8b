// The one modal dialog. It is no <dialog> element, since Safari has those only from 15.4.

/** @import { Child } from './dom.js' */
import { t } from '../i18n.js';
import { state, update } from '../state/store.js';
import { h } from './dom.js';
import { button, iconButton } from './parts.js';

/** @type {Element | null} Where the focus was, and returns to. */
let opener = null;

/** @param {string} title The key of a text. @param {() => Child} body */
export function openDialog(title, body) {
  opener ??= document.activeElement;
  update({ dialog: { title, body } });
}

export const closeDialog = () => update({ dialog: null });

/**
 * Asks before something that cannot be undone. The first three are keys of texts.
 * @param {string} title
 * @param {string} about
 * @param {string} yes
 * @param {() => void} act
 * @param {{ no?: string, name?: string }} [more] Another key for Cancel, and `about`'s {name}.
 */
export function confirm(title, about, yes, act, { no = 'action.cancel', name } = {}) {
  const agree = () => {
    closeDialog();
    act();
  };
  const buttons = () => [button(t(no), closeDialog), button(t(yes), agree, { class: 'primary' })];
  openDialog(title, () =>
    h('div.stack', {}, h('p', {}, t(about, { name })), h('div.buttons', {}, buttons())),
  );
}

export function dialog() {
  if (!state.dialog) return null;
  const { title, body } = state.dialog;
  const close = iconButton('close', t('action.close'), closeDialog);
  return h(
    'div.scrim',
    {
      key: title,
      'data-title': title,
      onclick(event) {
        if (event.target === event.currentTarget) closeDialog();
      },
    },
    h(
      'div.card',
      { role: 'dialog', 'aria-modal': true, 'aria-labelledby': 'dialog', tabindex: -1 },
      h('div.spread', {}, h('h2', { id: 'dialog' }, t(title)), close),
      body(),
    ),
  );
}

/** Keeps the focus inside an open dialog, and hands it back afterwards. */
export function holdFocus() {
  const open = document.querySelector('[role=dialog]');
  for (const part of document.querySelectorAll('header, main')) {
    part.toggleAttribute('inert', Boolean(open));
  }
  if (open instanceof HTMLElement) {
    if (!open.contains(document.activeElement)) open.focus();
    return;
  }
  if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
  opener = null;
}
