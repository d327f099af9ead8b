// A race's room: which of its screens to show. See state/screen.js for these exports.

/** @import { RaceHint } from '../net/protocol.js' */
import { t } from '../i18n.js';
import { resign } from '../state/outbox.js';
import { go } from '../state/router.js';
import { state, update } from '../state/store.js';
import { confirm } from '../views/dialog.js';
import { lazy, loading, withStyles } from '../views/lazy.js';
import { iconButton } from '../views/parts.js';
import { offer } from './daily/screen.js';
import { gameOf, isReady } from './game.js';
import { lesson } from './help.js';
import { sendHint, takeHint } from './hints.js';
import { isAgainstBot, isAlone, isParty, myLane } from './lanes.js';
import { betweenRounds, joinIfAwaited } from './latecomer.js';
import { invitation, lobby } from './lobby.js';
import { closed, results, review, shared } from './results.js';
import { currentRun, isRacing } from './run.js';
import { getReady, halted, sidelines, track } from './track.js';

export { changed } from './inbox.js';

const projector = lazy(
  async () => (await withStyles(import('./projector.js'), 'race/projector')).projector,
);

// For the clocks that have no deadline: the time taken, and the time to the next day.
setInterval(() => {
  const { race, clockEnds } = state;
  if (race && !clockEnds && (race.phase === 'playing' || race.daily)) update();
}, 500);

/** The screens that lead on to a party's latest round. */
const FOLLOWING = ['', 'screen', 'watch'];

export function entered() {
  const { race, route } = state;
  const { hash } = route;
  if (race?.kind === 'party' && race.rematch_room && FOLLOWING.includes(hash)) {
    return go(`r/${race.rematch_room}${hash && `#${hash}`}`, true);
  }
  if (race && hash !== 'screen') joinIfAwaited(race);
  sendHint(true);
}

/** @param {RaceHint} hint */
export function hinted(hint) {
  takeHint(hint);
  const run = currentRun();
  if (run?.hint) gameOf(run.race)?.hinted?.(run);
}

/** @param {string} move */
export const refused = (move) => state.race && gameOf(state.race)?.refused?.(move);

export function draw() {
  const { race, route, pad } = state;
  const [hash, sender] = route.hash.split('/');
  if (!race || !isReady(race.game)) return loading();
  const mine = myLane(race);
  const outsider = !mine && !race.host;
  if (race.daily && outsider) return offer(race.game, race.daily);
  if (race.phase === 'finished' && race.puzzle === undefined) return closed(race);
  if (hash === 'screen' && !isAlone(race)) return projector(race);
  if (race.phase === 'finished') {
    if (outsider && hash !== 'answer' && !pad.commitments) {
      return isParty(race) && FOLLOWING.includes(hash) ? betweenRounds(race) : shared(race, sender);
    }
    return hash === 'review' && race.you !== null ? review(race, race.you) : results(race);
  }
  if (outsider && hash !== 'watch' && !isAlone(race)) return invitation(race);
  if (race.phase === 'waiting') return race.host && isAgainstBot(race) ? loading() : lobby(race);
  if (race.phase === 'countdown') return isAlone(race) ? loading() : getReady(race);
  // In homework the board follows once the server has started this player's clock.
  if (mine && !race.board) return loading();
  const run = currentRun();
  return run ? track(run) : isRacing() ? halted(race) : sidelines(race);
}

export const help = () => state.race && isReady(state.race.game) && lesson(state.race);

/** @param {KeyboardEvent} event */
export function key(event) {
  const run = currentRun();
  return Boolean(run && gameOf(run.race)?.key?.(run, event));
}

export function tools() {
  const about = state.race?.daily ? 'daily.give_up' : 'race.give_up.about';
  const ask = () => confirm('race.give_up', about, 'race.give_up', resign);
  return currentRun() && iconButton('resign', t('race.give_up'), ask);
}

export function call() {
  const { race } = state;
  if (!race || isAlone(race) || !myLane(race)) return '';
  return race.phase === 'countdown' ? t('race.ready') : currentRun() ? t('race.under_way') : '';
}
