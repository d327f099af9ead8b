// The board during a race, and its controls.

/** @import { Run } from '../game.js' */
/** @import { Step } from './cells.js' */
/** @import { Stage } from './hint.js' */
import { t } from '../../i18n.js';
import { state, update } from '../../state/store.js';
import { h } from '../../views/dom.js';
import { keyOf } from '../../views/keyboard.js';
import { button } from '../../views/parts.js';
import { problemText } from '../../views/words.js';
import { hintButton, narration, square } from '../parts.js';
import { clashesIn, nameOf, placeOf, readMove } from './cells.js';
import { drawGrid } from './grid.js';
import { hintAt } from './hint.js';
import { keypad, moved, typed } from './keys.js';
import { gridOf, note, noteAll, notesOf, undo, write } from './pencil.js';
import { clashText } from './words.js';

/**
 * What only this tab knows of a room. `stage` is the hint's, and null while it is put away.
 * `changed` is the cell that was last written, noted or undone.
 */
const fresh = (room = '') => ({
  room,
  cursor: /** @type {number | null} */ (null),
  changed: /** @type {number | null} */ (null),
  stage: /** @type {Stage | null} */ ('place'),
});
let desk = fresh();

/** @param {Run} run @param {Partial<typeof desk>} [changes] */
function deskOf({ race }, changes) {
  if (desk.room !== race.room) desk = fresh(race.room);
  if (changes) update({ refusal: null });
  return Object.assign(desk, changes);
}

/** @param {Run} run */
function hintOf(run) {
  const { stage } = deskOf(run);
  return run.why && stage !== null ? hintAt(run.why, gridOf(run), notesOf(run), stage) : null;
}

/** @param {Run} run */
export const hinted = (run) => void deskOf(run, { stage: 'place' });

/** A drawn step covers the player's notes and keys, so it gives way. @param {Run} run @param {number} cursor */
const select = (run, cursor) =>
  deskOf(run, { cursor, ...(hintOf(run)?.isDrawn && { stage: null }) });

/** @param {Run} run @param {string} symbol @param {boolean} [isNote] */
function enter(run, symbol, isNote = state.marking) {
  const { cursor } = deskOf(run);
  if (cursor === null) return;
  select(run, cursor);
  /** @param {string} reason @param {number} cell */
  const object = (reason, cell) =>
    update({ refusal: { code: 'invalid_move', reason, facts: { cell: nameOf(cell), symbol } } });
  if (run.board.puzzle[cursor] !== '.') return object('sudoku_given', cursor);
  deskOf(run, { changed: cursor });
  if (!isNote || symbol === '.') return write(run, cursor, symbol);
  const peer = note(run, cursor, symbol);
  if (peer !== undefined) object('sudoku_hidden', peer);
}

/** @param {Run} run */
function goBack(run) {
  const cell = undo(run);
  deskOf(run, cell === null ? {} : { cursor: cell, changed: cell });
}

/** @param {Run} run */
function follow(run) {
  const { cell, symbol } = readMove(run.hint ?? '');
  /** @type {Step[]} */
  const steps = run.why.steps ?? [];
  write(
    run,
    cell,
    symbol,
    steps.flatMap(({ removes }) => removes),
  );
  deskOf(run, { cursor: cell, changed: cell });
}

/** @param {Run} run */
export const board = (run) =>
  square(
    drawGrid({
      puzzle: run.board.puzzle,
      grid: gridOf(run),
      marks: notesOf(run),
      inPlay: true,
      cursor: deskOf(run).cursor,
      select: (cell) => select(run, cell),
      ...hintOf(run)?.look,
    }),
  );

/** @param {Run} run */
function remark(run) {
  const [grid, hint] = [gridOf(run), hintOf(run)];
  const { cursor } = deskOf(run);
  const clashes = clashesIn(grid);
  const clash =
    clashes.find(({ cells }) => cursor !== null && cells.includes(cursor)) ?? clashes[0];
  if (state.refusal) return { text: problemText(state.refusal), class: 'refusal' };
  if (hint) return { text: hint.text, class: hint.isDrawn ? 'drawn' : 'hinted' };
  if (!clash) return { text: t(state.marking ? 'sudoku.tip.notes' : 'sudoku.tip') };
  const text = clashText(clash);
  return { text: grid.includes('.') ? text : t('sudoku.wrong', { clash: text }), class: 'refusal' };
}

/** What the cell that was last changed holds now. @param {Run} run */
function changeText(run) {
  const { changed } = deskOf(run);
  if (changed === null) return '';
  const [written, noted] = [gridOf(run)[changed].replace('.', ''), notesOf(run)[changed]];
  const kind = written ? 'written' : noted ? 'noted' : 'empty';
  return t(`sudoku.cell.${kind}`, { ...placeOf(changed), digit: written || [...noted].join(' ') });
}

/** Asks for a hint, or takes the one that has come a stage further. @param {Run} run */
function hintTool(run) {
  if (!run.why) return hintButton(run);
  const hint = hintOf(run);
  const stage = hint ? hint.more : 'place';
  const isLast = stage === undefined;
  const label = hint ? `sudoku.hint.${isLast ? 'apply' : 'more'}` : 'action.hint';
  const next = () => (isLast ? follow(run) : deskOf(run, { stage }));
  return button(t(label), next, {
    icon: isLast ? 'check' : 'hint',
    'aria-keyshortcuts': 'H',
  });
}

/** @param {Run} run */
export function controls(run) {
  const { text, ...look } = remark(run);
  const { isDrawn, back } = hintOf(run) ?? {};
  const tools = [
    button(t('notes.undo'), () => goBack(run), { icon: 'undo', 'aria-keyshortcuts': 'U' }),
    button(t('entry.erase'), () => enter(run, '.'), { icon: 'erase' }),
    button(t('action.notes'), () => update({ marking: !state.marking }), {
      icon: 'notes',
      'aria-keyshortcuts': 'N',
      'aria-pressed': state.marking,
    }),
    button(t('sudoku.notes.all'), () => noteAll(run), { icon: 'roll', 'aria-keyshortcuts': 'A' }),
  ];
  const close = button(t('action.close'), () => deskOf(run, { stage: null }), {
    icon: 'close',
    'aria-keyshortcuts': 'Escape',
  });
  const earlier =
    back !== undefined &&
    button(t('sudoku.solver.back'), () => deskOf(run, { stage: back }), { icon: 'back' });
  return h(
    'div.dock.sudoku-dock',
    { class: state.marking && 'marking' },
    h(
      'div.rapid',
      {},
      h('p.remark', { role: 'status', tabindex: isDrawn ? 0 : undefined, ...look }, text),
      !isDrawn && keypad(gridOf(run), (digit) => enter(run, digit)),
    ),
    // The hint's button keeps its place among its siblings, and so its focus.
    h('div.tools', {}, isDrawn ? [close, earlier, null, null] : tools, hintTool(run)),
    narration(changeText(run)),
  );
}

/** @param {Run} run @param {KeyboardEvent} event */
export function key(run, event) {
  const [cell, input] = [moved(deskOf(run).cursor, event.key), typed(event)];
  const isCommand = event.ctrlKey || event.metaKey;
  if (isCommand && keyOf(event) === 'z' && !event.shiftKey) goBack(run);
  else if (input) enter(run, input.symbol, input.isNote !== state.marking);
  else if (cell !== null && !isCommand && !event.altKey) select(run, cell);
  else return false;
  return true;
}
