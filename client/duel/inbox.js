// Shows a duel's states in order, holding back a bot's instant reply for a beat.

/** @import { Message, View } from '../net/protocol.js' */
import { now } from '../state/clock.js';
import { go } from '../state/router.js';
import { state, update } from '../state/store.js';
import { playHeld } from './early.js';
import { witness } from './fairness.js';
import { guessesOf, mySeat, otherSeat } from './game.js';

const BEAT_MS = 900;

/** @type {{ view: View, message: Message | null, at: number }[]} */
const waiting = [];
let lastShown = 0;
let timer = 0;

/** @param {View} view @param {Message | null} message */
export function deliver(view, message) {
  waiting.push({ view, message, at: now() });
  drain();
}

function drain() {
  clearTimeout(timer);
  while (waiting.length) {
    const { view, message, at } = waiting[0];
    if (view.room === state.route.room) {
      const byBot = message?.type === 'guessed' && view.seats[message.seat]?.bot;
      const latest = waiting[waiting.length - 1].view;
      const isAhead = guessesOf(latest, view.you).length > guessesOf(view, view.you).length;
      const early = lastShown + BEAT_MS - now();
      if (byBot && !isAhead && early > 0) {
        timer = setTimeout(drain, early);
        return;
      }
      show(view, message, at);
    }
    waiting.shift();
  }
}

/** @param {View} view @param {Message | null} message @param {number} at When it arrived. */
function show(view, message, at) {
  /** @param {number | null | undefined} ms */
  const after = (ms) => (typeof ms === 'number' ? at + ms : null);
  const shown = state.view;
  if (message?.type === 'room') {
    witness(view);
    update({
      graceEnds: after(otherSeat(view)?.grace_ms),
      expires: Date.now() + (view.expires_ms ?? 0),
    });
  }
  if (view.next !== shown?.next) update({ refusal: null });
  if (view.result && state.dialog?.title === 'action.resign') update({ dialog: null });
  update({ view, clockEnds: after(view.remaining_ms) });
  lastShown = now();
  if (message) playHeld(view);

  // The rematch may have begun while this connection was down.
  if (view.rematch_room && shown && !shown.rematch_room && mySeat(shown)?.rematch) {
    go(`r/${view.rematch_room}`, true);
  }
}
