// Someone who comes to a party between its rounds, and takes a lane as soon as the next one opens.

/** @import { Race } from '../net/protocol.js' */
import { t } from '../i18n.js';
import { join } from '../state/outbox.js';
import { load, save } from '../state/storage.js';
import { update } from '../state/store.js';
import { h } from '../views/dom.js';
import { button, dots, form, link, nameField, notice } from '../views/parts.js';
import { line } from '../views/words.js';
import { entrance } from './lanes.js';
import { headcount, obstacle, projectorLink } from './lobby.js';
import { titleOf } from './words.js';

/** The party's code is stored, since the phone may sleep until then. */
const AWAITED = 'awaited-party';

/** @param {Race} race */
const isAwaited = (race) => load(AWAITED, '') === entrance(race).room;

/** @param {string} party Empty for none. */
function awaitRound(party) {
  save(AWAITED, party);
  update();
}

/** @param {Race} race */
export function joinIfAwaited(race) {
  if (race.phase === 'finished' || !isAwaited(race)) return;
  awaitRound('');
  if (race.you === null && !obstacle(race)) join();
}

/** @param {Race} race A round that has a later one. */
export const latestLink = (race) =>
  link(`r/${race.rematch_room}`, 'button primary', t('race.latest'));

/** The way to ask for a lane in the next round, or why there is none. @param {Race} race */
export function nextRoundForm(race) {
  const why = obstacle(race);
  if (why) return h('p.news', {}, t(why));
  if (isAwaited(race)) {
    const cancel = button(t('action.cancel'), () => awaitRound(''), { class: 'quiet' });
    return h('div.group', {}, h('p.news', { role: 'status' }, t('race.awaited'), dots()), cancel);
  }
  const submit = h('button.button.primary', { type: 'submit' }, t('race.join_next'));
  return form('card', () => awaitRound(entrance(race).room), nameField(), submit);
}

/** It gives no answer away, since the finished puzzle can still be tried. @param {Race} race */
export const betweenRounds = (race) =>
  notice(
    t('race.between'),
    h('p', {}, line(titleOf(race), headcount(race))),
    race.rematch_room ? latestLink(race) : nextRoundForm(race),
    link(`r/${race.room}#result`, 'button quiet', t('dare.title')),
    projectorLink(race),
  );
