// Calls a party's guest who has gone elsewhere back to its next round.

/** @import { RaceSummary } from '../net/protocol.js' */
import { t } from '../i18n.js';
import { chime } from '../state/alerts.js';
import { go } from '../state/router.js';
import { on } from '../state/session.js';
import { state, update } from '../state/store.js';
import { h } from './dom.js';
import { iconButton, link } from './parts.js';

/** An older round is homework, or was left open. The list of games still has it. */
const FRESH_SECONDS = 1800;

/** @type {Set<string>} The calls that were answered or closed. A round has two: lobby and play. */
const heard = new Set();

/** @param {RaceSummary} race */
const callOf = ({ room, phase }) => `${room} ${phase === 'waiting'}`;

/** @param {RaceSummary} race */
const calls = (race) =>
  race.kind === 'party' &&
  !race.host &&
  (race.phase === 'waiting' ? race.round > 1 : race.phase !== 'finished') &&
  Date.now() / 1000 - race.created < FRESH_SECONDS &&
  !heard.has(callOf(race));

// Playing a puzzle again passes the time between rounds, and its clock stands once it is left.
on('history_changed', ({ race }) => {
  const { kind, known_deal } = state.race ?? {};
  if (!race || !calls(race) || kind !== 'practice' || !known_deal) return;
  chime();
  go(`r/${race.room}`);
});

export function roundCall() {
  const { history, route, race: shown } = state;
  // A screen that is loading, or that leads on by itself, may be on its way there.
  if (route.room && !(state.view ?? shown)) return null;
  const race = history?.races.find(calls);
  if (!race || (shown?.rematch_room === race.room && !route.hash)) return null;
  if (race.room === route.room) return void heard.add(callOf(race));
  const close = () => heard.add(callOf(race)) && update();
  return h(
    'div.callout.loss',
    { key: race.room },
    link(`r/${race.room}`, '', t('round.call', { round: race.round })),
    iconButton('close', t('action.close'), close),
  );
}
