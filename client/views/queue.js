// Waiting for strangers, for a duel or a race.

import { t } from '../i18n.js';
import { now } from '../state/clock.js';
import { go } from '../state/router.js';
import { on } from '../state/session.js';
import { state, update } from '../state/store.js';
import { h } from './dom.js';
import { button, dots, notice } from './parts.js';
import { countdown } from './words.js';

/** @param {{ bot_after_ms: number | null }} answer */
function queued({ bot_after_ms }) {
  if (state.screen?.queue) update({ clockEnds: bot_after_ms && now() + bot_after_ms });
}
on('queued', queued);
on('race_queued', queued);

/**
 * @param {{ title: string, alone?: string, bots: string, terms: string, back: string }} about The
 *   first three are keys of texts, and `back` is where cancelling leads.
 */
export function searching({ title, alone, bots, terms, back }) {
  const { clockEnds } = state;
  return notice(
    t(title),
    dots(),
    h('p.muted', {}, terms),
    h('p', { role: 'status' }, clockEnds && alone && h('strong', {}, t(alone))),
    h('p', {}, clockEnds && t(bots, { time: countdown(clockEnds) })),
    button(t('action.cancel'), () => go(back, true)),
  );
}
