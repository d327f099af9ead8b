// The page at #solver/24: every solution of a hand. See state/screen.js for these exports.

/** @import { Problem } from '../../net/protocol.js' */
import { t } from '../../i18n.js';
import { load, save } from '../../state/storage.js';
import { update } from '../../state/store.js';
import { h } from '../../views/dom.js';
import { button, dots, form, heading, link, VERBATIM } from '../../views/parts.js';
import { problemText } from '../../views/words.js';
import { gradeText } from '../options.js';
import { bringIntoSight, keepLines, playButtons, study } from '../solving.js';
import { pretty } from './merging.js';
import { lesson, smallCards, stepsText } from './parts.js';

/**
 * @typedef {{ cards: number[], solutions: string[], steps: string[][], grade: string | null,
 *   seconds: number }} Found
 */

const KEPT = '24.solver';

const typed = load(KEPT, { cards: '', target: '24', isSolved: false });
/** @type {{ target: number, answer?: Found, problem?: Problem } | null} For what is typed now. */
let asked = null;

/** @param {Partial<typeof typed>} changes */
function edit(changes) {
  save(KEPT, Object.assign(typed, { isSolved: false }, changes));
  asked = null;
  update();
}

async function solve() {
  edit({ isSolved: true });
  const mine = { target: Number(typed.target) };
  asked = mine;
  Object.assign(mine, await study('24', typed.cards, { target: mine.target }));
  update();
}

const words = () => typed.cards.split(/[\s,]+/).filter(Boolean);

/** The fourth card solves the hand, and a tap after that begins another. @param {number} card */
function add(card) {
  const cards = [...(asked?.answer ? [] : words()), card];
  edit({ cards: cards.join(' ') });
  if (cards.length === 4) solve();
}

function picker() {
  const keys = Array.from({ length: 13 }, (_, i) =>
    button(String(i + 1), () => add(i + 1), { class: 'key' }),
  );
  const erase = () => edit({ cards: words().slice(0, -1).join(' ') });
  /** @param {keyof typeof typed} name @param {object} props */
  const field = (name, props) =>
    h(
      'label.field',
      {},
      t(`24.${name}`),
      h('input', {
        ...props,
        required: true,
        value: typed[name],
        oninput: (event) => edit({ [name]: event.currentTarget.value }),
      }),
    );
  return form(
    'card',
    solve,
    h(
      'div.typed',
      {},
      field('cards', { ...VERBATIM, id: 'entry', onpaste: keepLines, placeholder: '3 3 8 8' }),
      field('target', { type: 'number', min: 0, max: 999_999 }),
    ),
    h(
      'div.keypad',
      { '--columns': 5, onmousedown: (event) => event.preventDefault() },
      keys,
      button(t('entry.erase'), erase, { class: 'two-keys' }),
    ),
    h('button.button.primary', { type: 'submit' }, t('24.solve')),
  );
}

/** @param {Found} found @param {number} target */
function report({ cards, solutions, steps, grade, seconds }, target) {
  const hand = cards.join(' ');
  const count = solutions.length;
  const rows = solutions.map((solution, i) =>
    h('li', {}, h('span.sum', {}, pretty(solution)), h('small.muted', {}, stepsText(steps[i]))),
  );
  return h(
    'section.card',
    { mounted: bringIntoSight },
    h('div.spread', {}, smallCards(cards), grade && h('span.tag', {}, gradeText(grade))),
    h('h2', {}, t(count ? '24.found' : '24.none', { count, target })),
    grade && h('p.muted', {}, t('24.takes', { count: Math.round(seconds) })),
    count > 0 && h('ol.hand-list', {}, rows),
    grade && playButtons('24', hand, '24'),
  );
}

function outcome() {
  if (!asked) return null;
  const { answer, problem, target } = asked;
  if (!problem) return answer ? report(answer, target) : dots();
  return h(
    'p.refusal',
    { mounted: bringIntoSight },
    problem.reason === 'cards' ? t('24.unreadable') : problemText(problem),
  );
}

export const opened = () => void (typed.isSolved && !asked?.answer && solve());

export const help = () => lesson({ alone: true });

export const draw = () =>
  h(
    'main.stack.narrow',
    { key: 'solver-24' },
    h('div.lead', {}, heading(t('24.solver.title')), h('p.muted', {}, t('24.solver.about'))),
    picker(),
    h('div', { 'aria-live': 'polite' }, outcome()),
    link('#game/24', 'button quiet', t('24.back')),
  );
