// What a duel's players and terms are called.

import { rulesText } from '../games/codes/words.js';
/** @import { Proposal, View } from '../net/protocol.js' */
import { t } from '../i18n.js';
import { h } from '../views/dom.js';
import { botName, clockText, isolate, line } from '../views/words.js';

/**
 * The person whose seat it is, even if a bot keeps it. Two of one name are numbered.
 * @param {View} view
 * @param {number} index
 */
export function personOf(view, index) {
  const names = view.seats.map((seat) => (seat?.erased ? t('player.erased') : seat?.name));
  const [name = '', other] = [names[index], view.seats[1 - index]];
  const twin = name === names[1 - index] && (!other?.bot || other.stand_in);
  return twin ? `${isolate(name)} (${index + 1})` : isolate(name);
}

/** @param {View} view @param {number} index */
export function nameOf(view, index) {
  const seat = view.seats[index];
  if (!seat) return t('player.opponent');
  if (view.kind === 'solo' && index === 1) return t('player.puzzle');
  if (seat.bot && !seat.stand_in) return botName(seat.bot);
  const name = personOf(view, index);
  if (seat.stand_in) return t('player.stand_in', { name });
  return seat.program ? t('player.program', { name }) : name;
}

/** @param {View} view @param {number} index */
export const sideName = (view, index) =>
  index === view.you ? t('player.you') : nameOf(view, index);

/** @param {View} view @param {View | Proposal} [settings] */
export function termsText(view, { rules, turn_seconds, together, head_start = [] } = view) {
  const seat = head_start.findIndex(Boolean);
  // Whoever reads an invitation is offered its free seat.
  const isOffered = view.you === null && !view.seats[seat];
  const name = seat >= 0 && (isOffered ? t('player.you') : sideName(view, seat));
  return line(
    rulesText(rules),
    clockText(turn_seconds),
    !view.equal_turns && t('rules.sudden'),
    together && t('terms.together'),
    name && t('terms.ahead', { name, free: head_start[seat] }),
  );
}

/** @param {View} view */
export const terms = (view) => h('p.muted', {}, termsText(view));
