// The screens before a player's race begins.

/** @import { Race } from '../net/protocol.js' */
import { ownSeat } from '../device/lazy.js';
import { gameName } from '../games/menus.js';
import { t } from '../i18n.js';
import { address } from '../net/http.js';
import { pushOffer } from '../push/lazy.js';
import { busy, join, resign } from '../state/outbox.js';
import { introduce } from '../state/session.js';
import { confirm } from '../views/dialog.js';
import { h } from '../views/dom.js';
import { icon } from '../views/icons.js';
import { joinForm, waitingRoom } from '../views/lobby.js';
import { button, card, link, nameField, notice } from '../views/parts.js';
import { localWarning, ticket } from '../views/ticket.js';
import { line } from '../views/words.js';
import { lesson } from './help.js';
import { botButton, dropButton, hosts, lockButton, startButton } from './host.js';
import { entrance, isAway, seated } from './lanes.js';
import { finish } from './requests.js';
import { roster } from './standings.js';
import { termsOf, titleOf } from './words.js';

/** @param {Race} race */
export const raceTicket = (race) =>
  ticket(entrance(race), {
    terms: h('p.muted', {}, termsOf(race)),
    sentence: t('race.sentence', { game: gameName(race.game) }),
  });

/** Someone with a lane gets a second tab, and keeps their board in this one. @param {Race} race */
export function projectorLink(race) {
  const [path, label] = [`r/${race.room}#screen`, [icon('screen'), t('race.projector')]];
  if (race.you === null) return link(path, 'button', ...label);
  return h('a.button', { href: address(path), target: '_blank' }, label);
}

/** Why the reader cannot take a lane, as the key of a text. @param {Race} race */
export function obstacle(race) {
  if (race.removed) return 'error.not_allowed.removed';
  if (race.locked && !race.host) return 'error.not_allowed.locked';
  return seated(race) >= race.seats ? 'race.full' : '';
}

/** @param {Race} race */
export const joinButton = (race) =>
  race.you === null && !obstacle(race) && button(t('race.join_too'), join, busy('join'));

/** @param {Race} race */
export const headcount = (race) =>
  line(t('race.players', { count: seated(race) }), race.locked && t('race.locked'));

/** How many are away, if any are. @param {Race} race */
function awayText(race) {
  const count = race.lanes.filter((lane) => isAway(race, lane)).length;
  return count > 0 && t('race.away', { count });
}

/** A lock holds guests' names, and so does the host's giving one. @param {Race} race */
function ownName(race) {
  if (race.renamed) return h('p.muted', {}, t('error.not_allowed.renamed'));
  return (race.host || !race.locked) && nameField(introduce);
}

/** @param {Race} race */
export function lobby(race) {
  const host = hosts(race);
  const close = () => confirm('invite.close', 'race.close.about', 'invite.close', finish);
  // Controls come before the names, which would push them from under a finger.
  const controls = host && [
    raceTicket(race),
    localWarning(race),
    startButton(race),
    h('div.buttons', {}, botButton(race), lockButton(race)),
  ];
  return waitingRoom(
    t(host ? 'race.invite' : 'race.waiting'),
    line(titleOf(race), !host && termsOf(race)),
    controls,
    race.you === null ? joinButton(race) : ownName(race),
    card(line(headcount(race), awayText(race)), roster(race)),
    host && seated(race) < 2 && pushOffer('joined', 'callout'),
    !host && [card(t('how.title'), lesson(race)), raceTicket(race)],
    (host || race.you === null) && projectorLink(race),
    host && dropButton(race),
    host && button(t('invite.close'), close, { class: 'quiet' }),
    !host && race.you !== null && button(t('race.leave'), resign, { class: 'quiet' }),
  );
}

/**
 * What someone without a lane sees first. Nothing here takes one unasked.
 * @param {Race} race
 */
export function invitation(race) {
  const why = obstacle(race);
  const under = race.phase !== 'waiting' && t('race.under_way');
  return notice(
    why ? t(why) : t('race.invited'),
    h('p', {}, line(titleOf(race), headcount(race), under)),
    h('p.muted', {}, termsOf(race)),
    !why && race.homework && h('p', {}, t('race.homework.clock')),
    !why && joinForm(),
    link(`r/${race.room}#watch`, why ? 'button primary' : 'button quiet', t('action.watch')),
    why && !race.removed && ownSeat(),
    card(t('how.title'), lesson(race)),
  );
}
