// The six things that two people can say to each other.

/** @import { View } from '../net/protocol.js' */
import { t } from '../i18n.js';
import { request } from '../state/outbox.js';
import { prefer, state } from '../state/store.js';
import { toggle } from '../views/choices.js';
import { closeDialog, openDialog } from '../views/dialog.js';
import { h } from '../views/dom.js';
import { button } from '../views/parts.js';
import { facesPerson } from './game.js';

const FACES = { hello: '👋', wow: '😮', close: '🤏', oops: '🙈', thinking: '🤔', good_game: '🤝' };

/** @param {keyof typeof FACES} reaction */
const words = (reaction) => [
  h('span', { 'aria-hidden': true }, `${FACES[reaction]} `),
  t(`reaction.${reaction}`),
];

function choices() {
  const all = /** @type {(keyof typeof FACES)[]} */ (Object.keys(FACES));
  const buttons = all.map((reaction) => {
    const onclick = () => {
      closeDialog();
      request({ type: 'react', reaction });
    };
    return h('button.button', { type: 'button', onclick }, words(reaction));
  });
  const mute = toggle(t('reaction.mute'), state.prefs.muted, (muted) => prefer({ muted }));
  return h('div.stack', {}, h('div.reactions', {}, buttons), mute);
}

/** @param {View} view */
export const reactButton = (view) =>
  facesPerson(view) &&
  button(t('reaction.send'), () => openDialog('reaction.send', choices), {
    icon: 'speech',
    'aria-keyshortcuts': 'R',
  });

/**
 * What a seat last said. The element is always there, so that a screen reader tells of a change.
 * @param {View} view
 * @param {number} index
 * @param {string} [name] Where nothing else says whose it is.
 */
export function bubble(view, index, name) {
  const reaction = state.prefs.muted && index !== view.you ? null : view.seats[index]?.reaction;
  const said = reaction && h('span', { key: reaction }, name && h('b', {}, name), words(reaction));
  return h('p.bubble', { 'aria-live': 'polite' }, said);
}
