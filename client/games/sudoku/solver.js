// The solver page: enter a puzzle, see how many solutions it has, and walk through the steps.
// See ../../state/screen.js for these exports.

/** @import { Clash, Step } from './cells.js' */
import { t } from '../../i18n.js';
import { address } from '../../net/http.js';
import { load, save } from '../../state/storage.js';
import { state, update } from '../../state/store.js';
import { h } from '../../views/dom.js';
import { button, heading, VERBATIM } from '../../views/parts.js';
import { problemText } from '../../views/words.js';
import { gradeText } from '../options.js';
import { bringIntoSight, playButtons, study } from '../solving.js';
import { clashesIn, EMPTY, withCell } from './cells.js';
import { drawGrid, stepLook } from './grid.js';
import { howToPlay } from './how.js';
import { keypad, moved, typed } from './keys.js';
import { clashText, stepText, techniqueText } from './words.js';

/**
 * @typedef {{ puzzle: string, solutions: number | null, clash?: Clash, examples?: string[],
 *   solution: string, steps?: Step[], grade: string, rating: number, hardest: string | null,
 *   seconds: number }} Answer
 */

const EXAMPLE = '..7..3..9.......8..63.7..4.4.9..7.....89.13.....8..9.4.9..3.41..8.......2..5..8..';

/** Where the step that is shown is kept, or null while the puzzle is being entered. */
const STEP = 'sudoku.solver.step';

const page = {
  puzzle: EMPTY,
  text: '',
  cursor: 0,
  /** @type {Answer | null} */
  answer: null,
  /** The step that is shown, from 1. 0 is the puzzle, and one past the last is the solution. */
  at: 0,
  busy: false,
};
let asked = 0;

/** Whatever was asked before no longer counts. @param {Partial<typeof page>} changes */
function change(changes) {
  Object.assign(page, { busy: false }, changes);
  if (changes.puzzle) save('sudoku.solver', changes.puzzle);
  if ('answer' in changes || 'at' in changes) save(STEP, page.answer && page.at);
  asked += 1;
  update({ refusal: null });
}

/** @param {number} [at] The step to show. */
async function solve(at = 0) {
  change({ busy: true });
  const mine = asked;
  const { answer, problem } = await study('sudoku', page.text.trim() ? page.text : page.puzzle);
  if (mine !== asked) return;
  change(answer ? { answer, puzzle: answer.puzzle, text: '', at } : {});
  update({ refusal: problem ?? null });
}

/** Goes on to the next cell, so that a puzzle can be typed straight in. @param {string} symbol */
const enter = (symbol, cell = page.cursor, cursor = (cell + 1) % 81) =>
  change({ puzzle: withCell(page.puzzle, cell, symbol), cursor, text: '' });

function erase() {
  const cell = page.puzzle[page.cursor] === '.' ? Math.max(page.cursor - 1, 0) : page.cursor;
  enter('.', cell, cell);
}

/** @param {number} at */
function show(at) {
  change({ at: Math.max(0, Math.min(at, (page.answer?.steps?.length ?? -1) + 1)) });
}

export function opened() {
  const given = state.route.hash.split('/')[2];
  const at = given ? 0 : load(STEP, null);
  page.answer = null;
  change({ puzzle: load('sudoku.solver', EMPTY), text: given ?? '' });
  // A reload must not undo later changes.
  if (given) history.replaceState(null, '', address('#solver/sudoku'));
  if (at !== null) solve(at);
}

export const help = () => howToPlay(['names']);

/** @param {KeyboardEvent} event */
export function key(event) {
  const [cursor, input] = [moved(page.cursor, event.key), typed(event)];
  if (event.altKey || event.ctrlKey || event.metaKey || page.answer) return false;
  if (event.key === 'Backspace') erase();
  else if (input) enter(input.symbol);
  else if (cursor !== null) change({ cursor });
  else return false;
  return true;
}

addEventListener('paste', ({ clipboardData, target }) => {
  const field = document.getElementById('sudoku-text');
  const text = clipboardData?.getData('text');
  if (!field || !text || (target !== field && state.dialog)) return;
  // In the field itself, the text is there a moment later.
  if (target !== field) change({ text });
  setTimeout(solve);
});

function editor() {
  const { puzzle, cursor, text, busy } = page;
  const [clash] = clashesIn(puzzle);
  const trouble = state.refusal ? problemText(state.refusal) : clash && clashText(clash);
  const field = h('textarea', {
    ...VERBATIM,
    id: 'sudoku-text',
    rows: 2,
    value: text,
    oninput: (event) => change({ text: event.currentTarget.value }),
  });
  const other =
    puzzle === EMPTY
      ? button(t('sudoku.solver.example'), () => change({ puzzle: EXAMPLE, text: '' }))
      : button(t('sudoku.solver.clear'), () => change({ puzzle: EMPTY, cursor: 0, text: '' }));
  return [
    drawGrid({ puzzle, grid: puzzle, cursor, select: (cursor) => change({ cursor }) }),
    keypad(puzzle, enter),
    h(
      'div.buttons',
      {},
      button(t('entry.erase'), erase),
      other,
      button(t('sudoku.solver.solve'), () => solve(), { class: 'primary', 'aria-busy': busy }),
    ),
    h(
      'p.remark',
      { role: 'status', class: trouble && 'refusal' },
      state.refusal
        ? h('span', { mounted: bringIntoSight }, trouble)
        : trouble || t('sudoku.solver.intro'),
    ),
    h('label.field', {}, t('sudoku.solver.text'), field),
  ];
}

/** @param {Answer} answer */
function verdict({ solutions, clash, grade, rating, hardest, seconds }) {
  if (clash) return [t('sudoku.verdict.clash', { clash: clashText(clash) })];
  if (solutions === 2) return [t('error.invalid_rules.sudoku_many'), t('sudoku.solver.differ')];
  if (!solutions) return [t(`error.invalid_rules.sudoku_${solutions === 0 ? 'none' : 'open'}`)];
  if (!hardest) return [t('sudoku.verdict.unique'), t('error.invalid_rules.sudoku_full')];
  const [technique, minutes] = [techniqueText(hardest), Math.ceil(seconds / 60)];
  const facts = { grade: gradeText(grade), rating: rating.toFixed(1), technique, minutes };
  return [t('sudoku.verdict.unique'), t('sudoku.rating', facts)];
}

/** @param {Answer} answer */
function lookOf({ puzzle, examples, steps = [] }) {
  if (examples) {
    const [grid, other] = examples;
    return { grid, lit: (/** @type {number} */ cell) => grid[cell] !== other[cell] };
  }
  const earlier = steps.slice(0, Math.max(page.at - 1, 0)).flatMap(({ places }) => places ?? []);
  const grid = earlier.reduce((now, { cell, digit }) => withCell(now, cell, digit), puzzle);
  return steps[page.at - 1] ? stepLook(grid, steps.slice(0, page.at)) : { grid };
}

/** @param {Answer} answer */
function walk(answer) {
  const [{ puzzle, steps = [] }, { at }] = [answer, page];
  const step = steps[at - 1];
  const [title, text] = step
    ? [t('sudoku.solver.step', { step: at, count: steps.length }), stepText(step)]
    : verdict(answer);
  /** @param {string} name @param {number} to @param {string} keys */
  const go = (name, to, keys) =>
    button(t(`sudoku.solver.${name}`), () => show(to), { 'aria-keyshortcuts': keys });
  const slider = h('input', {
    type: 'range',
    max: steps.length + 1,
    value: String(at),
    'aria-label': t('sudoku.solver.walk'),
    oninput: (event) => show(Number(event.currentTarget.value)),
  });
  const ways = [
    go('back', at - 1, 'ArrowLeft'),
    go('next', at + 1, 'ArrowRight'),
    go('end', Infinity, 'End'),
  ];
  const hasSteps = steps.length > 0;
  return [
    drawGrid({ puzzle, ...lookOf(answer) }),
    hasSteps && h('div.group', {}, h('div.buttons', {}, ways), slider),
    h(
      'div.callout',
      { key: 'verdict', role: 'status', mounted: bringIntoSight },
      h('h2', {}, title),
      text && h('p', {}, text),
    ),
    hasSteps && playButtons('sudoku', puzzle, 'sudoku.solver'),
    button(t('sudoku.solver.edit'), () => change({ answer: null })),
  ];
}

export const draw = () =>
  h(
    'main.stack.narrow.sudoku-solver',
    { key: 'sudoku' },
    h('div.lead', {}, heading(t('sudoku.solver'))),
    page.answer ? walk(page.answer) : editor(),
  );
