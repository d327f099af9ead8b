import { catchLinks } from './device/arrival.js';
import { bestLanguage, loadLanguage } from './i18n.js';
import { address } from './net/http.js';
import { startKeepingFiles } from './offline/files.js';
import { followTaps, startPush } from './push/start.js';
import { PAGES, ROOMS } from './screens.js';
import { startAlerts } from './state/alerts.js';
import { onClockJump } from './state/clock.js';
import { refresh, startHistory } from './state/history.js';
import { startPlayer } from './state/identity.js';
import { startOutbox } from './state/outbox.js';
import { rereadNotes } from './state/pad.js';
import { startFollowing } from './state/place.js';
import { state, subscribe, update } from './state/store.js';
import { draw, prefersDark } from './views/app.js';
import { routeKey } from './views/keyboard.js';
import { guardTaps } from './views/taps.js';

// Some browsers resolve a relative base anew each time the address changes.
document.querySelector('base')?.setAttribute('href', address(''));

function start() {
  const root = /** @type {Element} */ (document.getElementById('app'));
  startHistory();
  startAlerts();
  startPush();
  startOutbox();
  startKeepingFiles();
  guardTaps();
  addEventListener('keydown', routeKey);
  addEventListener('storage', rereadNotes);
  prefersDark.addEventListener('change', () => update());
  setInterval(() => (state.clockEnds || state.graceEnds) && update(), 250);
  // For the clocks in lists of games, and the day of the daily puzzle.
  setInterval(() => state.route.room || update(), 5000);
  onClockJump(refresh);
  subscribe(() => draw(root));
}

/** @returns {Promise<void>} */
function fetchTexts() {
  const language = bestLanguage([state.prefs.language, ...navigator.languages]);
  const later = () => new Promise((resolve) => setTimeout(resolve, 2000)).then(fetchTexts);
  return loadLanguage(language).catch(later);
}

if (document.getElementById('too-old')?.hidden) {
  startPlayer(fetchTexts().then(start));
  catchLinks();
  startFollowing(ROOMS, PAGES);
  followTaps();
}
