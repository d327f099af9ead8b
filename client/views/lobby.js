// What a duel and a race share before play: the page to wait on, and the way in.

/** @import { Child } from './dom.js' */
import { t } from '../i18n.js';
import { busy, join } from '../state/outbox.js';
import { h } from './dom.js';
import { dots, form, heading, nameField } from './parts.js';

/** @param {string} title @param {string} about @param {...(Child | Child[])} children */
export const waitingRoom = (title, about, ...children) =>
  h(
    'main.stack.narrow',
    { key: 'lobby' },
    h('div.lead', {}, heading(title), h('p.muted', {}, about, dots())),
    ...children,
  );

/** Nothing else takes a seat or a lane for someone who follows a link. */
export function joinForm() {
  const submit = h('button.button.primary', { type: 'submit', ...busy('join') }, t('action.join'));
  return form('card', join, nameField(), submit);
}
