// A race under way: the countdown, the player's board, and the view from beside the track.

/** @import { Run } from '../games/game.js' */
/** @import { Race } from '../net/protocol.js' */
import { t } from '../i18n.js';
import { pushOffer } from '../push/lazy.js';
import { now } from '../state/clock.js';
import { state } from '../state/store.js';
import { openDialog } from '../views/dialog.js';
import { h } from '../views/dom.js';
import { button, card, dots, heading, iconButton, notice } from '../views/parts.js';
import { countdown, line, secondsTo, timeText } from '../views/words.js';
import { gameOf } from './game.js';
import { endButton, hosts, lockButton } from './host.js';
import { isParty, myLane, racers } from './lanes.js';
import { joinButton, projectorLink, raceTicket } from './lobby.js';
import { canPause, pause, resume } from './pause.js';
import { halt, isRacing } from './run.js';
import { standings, strip } from './standings.js';
import { doneText, progressOf, resultOf, termsOf, titleOf } from './words.js';

/** Homework shows the time to its close from this long before. */
const CLOSING_SECONDS = 600;

/** The time that is left or, with no limit or a distant one, that the player has taken. */
export function clock() {
  const { race, paused } = state;
  const isOwn = race?.homework && isRacing() && secondsTo(state.clockEnds ?? 0) > CLOSING_SECONDS;
  const clockEnds = isOwn ? null : state.clockEnds;
  const taken = (paused?.at ?? now()) - (race?.began ?? 0);
  const urgent = clockEnds !== null && secondsTo(clockEnds) <= 10;
  const text = clockEnds === null ? timeText(taken) : countdown(clockEnds);
  return h('span.clock', { role: 'timer', class: urgent && 'urgent' }, text);
}

export function count() {
  const seconds = secondsTo(state.clockEnds ?? 0);
  return h('p.count', { role: 'timer' }, seconds ? h('span', { key: seconds }, seconds) : dots());
}

/** @param {Race} race */
export const getReady = (race) =>
  h(
    'main.notice',
    { key: 'countdown' },
    heading(t('race.ready')),
    count(),
    h('p', {}, titleOf(race)),
    h('p.muted', {}, termsOf(race)),
  );

/** @param {Race} race */
const hostsTools = (race) =>
  hosts(race) && isParty(race) && h('div.buttons', {}, endButton(), lockButton(race));

function everyone() {
  const { race } = state;
  if (!race) return null;
  return h('div.stack', {}, hostsTools(race), standings(race), isParty(race) && raceTicket(race));
}

/** @param {Run} run */
export function track(run) {
  const { race } = run;
  const company = race.kind === 'party' || race.lanes.length > 1;
  return h(
    'main.table',
    { key: 'track' },
    h(
      'div.field-of-play',
      {},
      h(
        'div.status.mine',
        {},
        heading(titleOf(race)),
        canPause() && iconButton('pause', t('race.pause'), () => pause(true)),
        clock(),
      ),
      company && strip(race, () => openDialog('race.standings', everyone)),
      gameOf(race).board(run),
    ),
    gameOf(race).controls(run),
  );
}

/** In place of the board, while it takes no move. @param {Race} race */
export function halted(race) {
  const count = state.room?.pending.length;
  return notice(
    t(halt()),
    h('p.status', {}, titleOf(race), clock()),
    count ? h('p', {}, t('race.unsent', { count })) : null,
    state.paused ? button(t('race.resume'), resume, { class: 'primary' }) : dots(),
  );
}

/** For a watcher, a host with no lane, and a player who is done. @param {Race} race */
export function sidelines(race) {
  const mine = myLane(race);
  const title = mine ? doneText(race, mine) : titleOf(race);
  const wait = t(race.homework ? 'race.homework.done' : 'race.others');
  const about = mine ? line(resultOf(race, mine), wait) : termsOf(race);
  const own = racers(race)
    .filter((lane) => lane.mine)
    .map((lane) => ({ ...lane, label: t('player.you'), board: race.board }));
  return h(
    'main.stack.narrow.sidelines',
    { key: 'sidelines' },
    h('div.status', { class: mine?.solved && 'mine' }, heading(title), clock()),
    h('p.muted', {}, about),
    race.homework && (mine || race.host) && pushOffer('closed', 'callout'),
    hostsTools(race),
    joinButton(race),
    card(line(t('race.standings'), progressOf(race)), standings(race)),
    mine && gameOf(race).boards(race.options, own),
    isParty(race) && [!mine && raceTicket(race), projectorLink(race)],
  );
}
