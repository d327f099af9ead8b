// A player's own link, BASE#me=TOKEN. A browser sends no fragment to a server.

import { t } from '../i18n.js';
import { player } from '../state/session.js';
import { load, save } from '../state/storage.js';
import { state, update } from '../state/store.js';
import { fold, significant } from '../typing.js';
import { baseLink, copy, share } from '../views/share.js';

export const ownToken = () => player.token ?? '';

/** It carries the name, which the server knows only from the games that were played under it. */
export function ownLink() {
  const name = state.prefs.name.trim();
  return `${baseLink()}#me=${ownToken()}${name && `&${new URLSearchParams({ name })}`}`;
}

/** The name in a link, or an empty one. @param {string} text */
export const readName = (text) =>
  new URLSearchParams(text.match(/&name=[\w%+*.-]+/)?.[0]).get('name')?.slice(0, 32) ?? '';

/**
 * The token in a link, which may stand in a sentence or be broken over lines.
 * @param {string} text
 */
export function readToken(text) {
  const folded = significant(text).map(fold).join('').toLowerCase();
  return folded.match(/#me(?:=|%3d)([0-9a-f]{56})/)?.[1];
}

/** Whether the player has saved the link, or does not want to. */
export const isSettled = () => load('linked', false);

export function settle() {
  save('linked', true);
  update();
}

export const copyOwnLink = () => copy(ownLink(), settle);

export const sendOwnLink = () => share(`${t('device.sentence')} ${ownLink()}`, settle);
