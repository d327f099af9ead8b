// The form that proposes other settings for the next game.

/** @import { View } from '../net/protocol.js' */
import { clockMenu, headStartMenu, lengthStepper, pace } from '../games/codes/setup.js';
import { t } from '../i18n.js';
import { request } from '../state/outbox.js';
import { bySeat } from '../state/setups.js';
import { update } from '../state/store.js';
import { closeDialog } from '../views/dialog.js';
import { h } from '../views/dom.js';
import { button } from '../views/parts.js';
import { facesPerson } from './game.js';

/** @typedef {{ length: number, clock: number, together: boolean, headStart: number }} Wish */

/**
 * @param {View} view A finished game.
 * @param {Partial<Wish>} changes From what is on offer, or else from that game. The form adds to it.
 */
export function proposalForm(view, changes) {
  const { rules, turn_seconds, together = false, head_start = [0, 0] } = view.proposal ?? view;
  const you = view.you ?? 0;
  const headStart = head_start[you] - head_start[1 - you];
  const wish = { length: rules.length, clock: turn_seconds ?? 0, together, headStart, ...changes };
  const wanted = { ...rules, length: wish.length };
  /** @param {Partial<Wish>} more */
  const set = (more) => {
    Object.assign(changes, more);
    update();
  };
  const send = () => {
    closeDialog();
    request({
      type: 'rematch',
      rules: wanted,
      turn_seconds: wish.clock || null,
      together: wish.together,
      head_start: bySeat(wish.headStart, you),
    });
  };
  const isPerson = facesPerson(view);
  return h(
    'div.stack',
    {},
    lengthStepper(wanted, (length) => set({ length })),
    clockMenu(wish.clock, (clock) => set({ clock })),
    isPerson && view.equal_turns && pace(wish, (together) => set({ together })),
    headStartMenu(wish.headStart, (headStart) => set({ headStart })),
    button(t(isPerson ? 'offer.propose' : 'action.start'), send, { class: 'primary pinned' }),
  );
}
