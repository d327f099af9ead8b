// Shows a race's states.

/** @import { Message, Race } from '../net/protocol.js' */
import { chime } from '../state/alerts.js';
import { now } from '../state/clock.js';
import { write } from '../state/pad.js';
import { state, update } from '../state/store.js';
import { fetchDay } from './daily/summary.js';
import { witness } from './fairness.js';
import { isAlone, myLane } from './lanes.js';
import { pauseIfHidden } from './pause.js';
import { hurry } from './requests.js';

/** @param {Race} race @param {Message | null} message */
export function changed(race, message) {
  const before = state.race;
  const isWhole = message?.type === 'race' || !before;
  const began = isWhole ? now() - (race.own_ms ?? race.elapsed_ms ?? 0) : before.began;
  update({ race: { ...race, moves: myLane(race)?.moves ?? 0, began } });
  if (!isWhole) return;
  if (before && before.phase !== race.phase) update({ dialog: null, refusal: null });
  if (race.phase === 'countdown' && before?.phase !== 'countdown' && myLane(race) && !isAlone(race))
    chime();
  update({ clockEnds: race.remaining_ms === null ? null : now() + race.remaining_ms });
  if (race.phase === 'finished' && state.pad.kept) write({ kept: null });
  witness(race);
  hurry(race);
  pauseIfHidden();
  if (race.daily && race.phase === 'finished' && race.you !== null) fetchDay(race);
}
