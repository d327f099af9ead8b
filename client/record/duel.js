// The all-time score where a duel ends, and where a challenge arrives.

/** @import { View } from '../net/protocol.js' */
/** @import { Opponent } from '../net/protocol.js' */
import { day } from '../days.js';
import { otherSeat } from '../duel/game.js';
import { personOf, terms } from '../duel/names.js';
import { propose } from '../duel/rematch.js';
import { closeRoom } from '../duel/requests.js';
import { t } from '../i18n.js';
import { on, onOnline, onRefusal, post } from '../state/session.js';
import { state, update } from '../state/store.js';
import { h } from '../views/dom.js';
import { button, link, notice } from '../views/parts.js';
import { scoreOf } from './score.js';

/** @type {{ room?: string, score?: Opponent }} */
let shown = {};

const ask = () => post({ type: 'record', room: shown.room, date: day(), id: 'score' });

on('record', ({ room, opponents, incomplete }) => {
  if (!room || room !== shown.room) return;
  if (incomplete) return ask();
  shown.score = opponents[0];
  update();
});
onOnline(() => shown.room === state.route.room && ask());
// Both screens stand without the score.
onRefusal('score', () => {});

/** @param {View} view @param {string} name The opponent's. */
function allTime({ room, phase }, name) {
  const mounted = () => {
    shown = { room };
    ask();
  };
  const score = shown.room === room && shown.score;
  return h(
    'p.spread.all-time',
    { key: room + phase, mounted },
    h('span', {}, t('record.against', { name })),
    score ? scoreOf(score) : h('span.wins', {}, h('strong', { 'aria-hidden': true }, '–')),
  );
}

/**
 * Suggests a head start once one of the two is three wins ahead, and has twice the other's.
 * @param {View} view
 * @param {string} name The opponent's.
 */
function evener(view, name) {
  const { won = 0, lost = 0 } = (shown.room === view.room && shown.score) || {};
  const [most, least] = [Math.max(won, lost), Math.min(won, lost)];
  const isOpen = !view.challenge && !view.rematch_room && !view.seats.some((seat) => seat?.rematch);
  if (most - least < 3 || most < 2 * least || view.head_start || !isOpen) return null;
  const suggest = () => propose(view, { headStart: won > lost ? -1 : 1 });
  return h(
    'div.callout',
    {},
    h('p', {}, t('offer.lopsided')),
    button(t(won > lost ? 'offer.give' : 'offer.ask', { name }), suggest),
  );
}

/** @param {View} view A finished duel. */
export function rivalry(view) {
  const other = otherSeat(view);
  if (!other || other.erased || (other.bot && !other.stand_in)) return h('div', { hidden: true });
  const name = personOf(view, view.you === 0 ? 1 : 0);
  const uneven = shown.room === view.room && shown.score?.head_starts;
  return h(
    'section.card',
    {},
    view.challenge && h('p', { role: 'status' }, t('challenge.unaccepted')),
    allTime(view, name),
    uneven ? h('small.muted', {}, t('terms.head_starts', { count: uneven })) : null,
    evener(view, name),
  );
}

/** @param {View} view A challenge to the reader. */
export function challenged(view) {
  const name = personOf(view, 0);
  return notice(
    t('challenge.from', { name }),
    terms(view),
    h('section.card', {}, allTime(view, name)),
    link(`r/${view.room}#secret`, 'button primary', t('challenge.accept')),
    button(t('challenge.decline'), () => closeRoom(view, ''), { class: 'quiet' }),
  );
}
