// Watching the solver play. A hint brings a whole line of its moves, so few are needed.

/** @import { Run } from '../game.js' */
/** @import { Board } from './rules.js' */
import { state, update } from '../../state/store.js';
import { ahead, isSame, play } from './rules.js';

const PACE_MS = 160;

/**
 * `line` is to be played on `board`.
 * @type {{ room: string, timer: number, line: string, board: Board | null, asked: boolean } | null}
 */
let show = null;

/** @param {Run} run */
export const isWatching = (run) => show?.room === run.race.room;

/** @param {Run} run */
export function watch(run) {
  stopWatching();
  const timer = setInterval(() => step(run.latest()), PACE_MS);
  show = { room: run.race.room, timer, line: '', board: null, asked: false };
  step(run.latest());
}

export function stopWatching() {
  clearInterval(show?.timer);
  show = null;
  update();
}

/** @param {Run | null} run */
function step(run) {
  if (!show || !run || !isWatching(run)) return stopWatching();
  if (state.dialog) return;
  const board = ahead(run);
  const known = isSame(board, show.board) ? show.line : '';
  const line = run.hint ? run.hint + (run.why?.then ?? '') : known;
  if (line) {
    show = { ...show, line: line.slice(1), board: play(board, line[0]), asked: false };
    run.play(line[0]);
  } else if (!show.asked) {
    show.asked = true;
    run.askHint?.();
  } else if (!run.hinting) {
    // The hint was refused, and the player has been told why.
    stopWatching();
  }
}
