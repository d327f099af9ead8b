// Clue puzzles in a race. See ../game.js for these exports.

/** @import { Clue, Lane, Race } from '../../net/protocol.js' */
/** @import { Game, Run } from '../game.js' */
import { t } from '../../i18n.js';
import { score } from '../../rules.js';
import { write } from '../../state/pad.js';
import { state, update } from '../../state/store.js';
import { h } from '../../views/dom.js';
import { button } from '../../views/parts.js';
import { cited, hintTip, stagedHintButton } from '../codes/coach/hint.js';
import { takeDraft } from '../codes/draft.js';
import { entry, notesButton } from '../codes/entry.js';
import { codeRow } from '../codes/parts.js';
import { guessRow, sheet } from '../codes/sheet.js';
import { feedbackText, letters, rulesText } from '../codes/words.js';

export { tally } from '../24/race.js';
export { hinted, refused } from '../codes/race.js';

/** @typedef {{ clues: Clue[], answer: string | null, right: boolean }} Past */

/** @param {{ board?: { past?: Past[] } }} lane */
const pastOf = (lane) => lane.board?.past ?? [];

/** @param {Run} run */
const positionOf = ({ options, board, hint }) => ({
  rules: options.rules,
  clues: board.clues,
  answer: hint && t('clues.hint', { code: hint }),
  isPuzzle: true,
});

/** A wrong code is told with the first clue that it breaks. @param {Past} past */
function outcome({ clues, answer, right }) {
  if (!answer) return t('clues.skipped');
  if (right) return t('clues.right', { code: answer });
  const given = clues.map((clue) => feedbackText(clue));
  const index = clues.findIndex((clue, i) => feedbackText(score(clue.code, answer)) !== given[i]);
  const { code } = clues[index];
  const would = feedbackText(score(code, answer));
  return t('clues.wrong', { code: answer, guess: code, would, was: given[index] });
}

/** @param {Run} run */
export function board(run) {
  const { puzzle, puzzles, clues } = run.board;
  const [last] = pastOf(run).slice(-1);
  const lit = cited(positionOf(run));
  const rows = clues.map((/** @type {Clue} */ clue, /** @type {number} */ index) =>
    guessRow({ ...clue, cited: lit.includes(index) }, state.pad.notes),
  );
  return sheet(run.options.rules, [
    h(
      'div.group.lock',
      {},
      h('h2', { 'aria-live': 'polite' }, t('clues.puzzle', { puzzle: puzzle + 1, puzzles })),
      h('ol', { key: puzzle }, rows),
      h('p.muted', { role: 'status' }, last && outcome(last)),
    ),
  ]);
}

/** @param {Run} run @param {string | null} move */
function finish(run, move) {
  if (!move) return;
  write({ draft: '', notes: {} });
  update({ marking: false, earlierNotes: [] });
  run.play(move);
}

/** @param {Run} run */
export function controls(run) {
  const [{ rules }, position] = [run.options, positionOf(run)];
  // A move made while another is on its way would be played on a puzzle not yet seen.
  const ready = !run.pending.length;
  return entry(rules, {
    submit: () => ready && finish(run, takeDraft(rules, [])),
    label: t('clues.code'),
    action: t('clues.open'),
    ready,
    noted: true,
    tip: hintTip(position) ?? rulesText(rules),
    tools: [
      notesButton(),
      stagedHintButton(run, position),
      button(t('clues.skip'), () => ready && finish(run, 'skip')),
    ],
  });
}

/** @type {Game['boards']} */
export function boards(_, lanes) {
  /** @param {Lane & { label: string }} lane */
  const answers = (lane) => {
    const rows = pastOf(lane).map((past) => h('li', {}, outcome(past)));
    const list = rows.length ? h('ol.outcomes', {}, rows) : h('p.muted', {}, t('clues.no_answers'));
    return h('section.card', {}, h('h2', {}, lane.label), list);
  };
  return h('div.group', {}, lanes.map(answers));
}

/** @param {Race} race */
export const answer = ({ solution = '' }) =>
  h(
    'div.group',
    {},
    h('h2', {}, t('clues.solutions')),
    h(
      'p.solutions',
      {},
      solution.split('; ').map((code) => codeRow(code)),
    ),
  );

/** @param {{ puzzles: number }} options @param {Lane} lane */
export function grid({ puzzles }, lane) {
  const mark = (/** @type {number} */ i) =>
    !pastOf(lane)[i]?.right ? '⬜' : lane.hinted?.includes(i + 1) ? '💡' : '🟩';
  return [Array.from({ length: puzzles }, (_, i) => mark(i)).join('')];
}

/** The solver's score is not shown, because it always opens every lock. */
export const par = () => '';

/** @type {Game['help']} */
export const help = ({ rules }, { alone, hints }) =>
  h(
    'div.group',
    {},
    h('p', {}, t('clues.how.goal')),
    h('p', {}, t('how.a', { a: letters()[0] })),
    h('p', {}, t('how.b', { b: letters()[1] })),
    h('p', {}, t('how.code', { rules: rulesText(rules) })),
    h('p', {}, t('clues.how.once')),
    !alone && h('p', {}, t('game.clues.best')),
    hints && h('p', {}, t('clues.how.hints')),
  );
