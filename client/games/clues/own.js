// The page at #solver/clues: a puzzle of one's own, to grade, explain or play. See state/screen.js.

/** @import { Clue, Problem, Rules } from '../../net/protocol.js' */
import { t } from '../../i18n.js';
import { load, save } from '../../state/storage.js';
import { update } from '../../state/store.js';
import { h } from '../../views/dom.js';
import { dots, form, heading, link, VERBATIM } from '../../views/parts.js';
import { problemText } from '../../views/words.js';
import { deductionOf } from '../codes/coach/deduction.js';
import { clueList } from '../codes/coach/steps.js';
import { gradeText } from '../options.js';
import { bringIntoSight, playButtons, study } from '../solving.js';

/** @typedef {{ grade: string, rules: Rules, puzzles: { clues: Clue[], solution: string }[] }} Found */

const KEPT = 'clues.solver';
const EXAMPLE = '682=1A0B\n614=0A1B\n206=0A2B\n738=0A0B\n780=0A1B';

const typed = load(KEPT, { text: '', isChecked: false });
/** @type {{ answer?: Found, problem?: Problem, opened: Set<number> } | null} For what is typed now. */
let asked = null;

/** @param {Partial<typeof typed>} changes */
function edit(changes) {
  save(KEPT, Object.assign(typed, { isChecked: false }, changes));
  asked = null;
  update();
}

async function check() {
  edit({ text: typed.text.trim() || EXAMPLE, isChecked: true });
  const mine = { opened: new Set() };
  asked = mine;
  Object.assign(mine, await study('clues', typed.text));
  update();
}

/** @param {Rules} rules @param {Found['puzzles'][0]} puzzle */
function working(rules, { clues, solution }) {
  const { answer, problem } = deductionOf(rules, clues);
  if (!answer) return problem ? h('p.refusal', {}, problemText(problem)) : dots();
  const reasons = answer.steps.map((step) => h('li', {}, step.reason));
  return [h('ol.reasons', {}, reasons), h('strong', {}, t('clues.hint', { code: solution }))];
}

function outcome() {
  if (!asked) return null;
  const { answer, problem, opened } = asked;
  if (problem) return h('p.refusal', { mounted: bringIntoSight }, problemText(problem));
  if (!answer) return dots();
  const puzzles = answer.puzzles.flatMap((puzzle, index) => [
    clueList(puzzle.clues),
    h(
      'details',
      { ontoggle: () => opened.add(index) && update() },
      h('summary', {}, t('clues.working')),
      opened.has(index) && working(answer.rules, puzzle),
    ),
  ]);
  return h(
    'section.card',
    { mounted: bringIntoSight },
    h('h2', {}, gradeText(answer.grade)),
    playButtons('clues', typed.text, 'clues'),
    puzzles,
  );
}

export const opened = () => void (typed.isChecked && !asked?.answer && check());

export function draw() {
  const field = h('textarea', {
    ...VERBATIM,
    rows: 6,
    maxlength: 2000,
    placeholder: EXAMPLE,
    value: typed.text,
    oninput: (event) => edit({ text: event.currentTarget.value }),
  });
  return h(
    'main.stack.narrow',
    { key: 'solver-clues' },
    h('div.lead', {}, heading(t('clues.title')), h('p.muted', {}, t('clues.solver.about'))),
    form(
      'card',
      check,
      h('label.field', {}, t('clues.clues'), field),
      h('button.button.primary', { type: 'submit' }, t('clues.check')),
    ),
    h('div', { 'aria-live': 'polite' }, outcome()),
    link('#game/clues', 'button quiet', t('clues.back')),
  );
}
