// A way to play, as a button that says what it will start, beside one that changes that.

/** @import { Child } from '../views/dom.js' */
/** @import { Icon } from '../views/icons.js' */
import { t } from '../i18n.js';
import { state } from '../state/store.js';
import { closeDialog, openDialog } from '../views/dialog.js';
import { h } from '../views/dom.js';
import { icon } from '../views/icons.js';
import { button, dots, iconButton, link, spoken } from '../views/parts.js';

/**
 * @typedef {object} Action
 * @property {string} name Unique on the screen.
 * @property {Icon} icon
 * @property {string} title The key of a text.
 * @property {string} [about]
 * @property {string} [terms] Every setting that differs from what a newcomer would assume.
 * @property {() => void} start Reads the settings as they are by then.
 * @property {() => Child} [setup] The form that changes the terms.
 * @property {[string, string]} [page] An address and its name, in place of a form.
 * @property {boolean} [leads] Whether it is the screen's main one.
 */

/** An action's form, over the button that starts it. @param {Action} action @param {string} label */
export function settingsOf({ start, setup }, label) {
  const begin = () => {
    closeDialog();
    start();
  };
  return h('div.stack', {}, setup?.(), button(label, begin, { class: 'primary pinned' }));
}

/** @param {Action} action */
export function actionRow(action) {
  const { name, about, terms, setup, page } = action;
  const [title, busy] = [t(action.title), state.starting === name];
  const id = `terms-${name}`;
  const words = h(
    'span',
    {},
    h('strong', {}, title, busy && dots()),
    h('small', {}, about, about && terms && ' · ', terms && h('span.terms', { id }, terms)),
  );
  const configure = () => openDialog(action.title, () => settingsOf(action, t('action.start')));
  return h(
    'li.action',
    { class: action.leads && 'leads' },
    h(
      'button.start',
      { type: 'button', onclick: action.start, 'aria-busy': busy },
      icon(action.icon),
      words,
    ),
    setup && iconButton('sliders', t('setup.change', { mode: title, terms }), configure),
    page && link(page[0], 'round', icon('list'), spoken(page[1])),
  );
}
