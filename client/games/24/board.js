// The hand in play, and the controls under it.

/** @import { Run } from '../game.js' */
/** @import { Pile } from './merging.js' */
import { has, t } from '../../i18n.js';
import { write } from '../../state/pad.js';
import { state, update } from '../../state/store.js';
import { h } from '../../views/dom.js';
import { button, form, VERBATIM } from '../../views/parts.js';
import { problemText } from '../../views/words.js';
import { hintButton, narration, square } from '../parts.js';
import { study } from '../solving.js';
import { OPERATORS, pilesOf, pretty, valueText } from './merging.js';
import { change, operate, pick, skip, submit, undo, workOf } from './moves.js';
import { stepsText } from './parts.js';

const OPERATOR_NAMES = { '+': 'add', '-': 'subtract', '*': 'multiply', '/': 'divide' };

/** @param {Run} run */
const handText = ({ board: { hand, hands } }) =>
  t('24.hand', { hand: Math.min(hand + 1, hands), hands });

/** @param {Run} run */
function progress(run) {
  const { hand, hands, past = [] } = run.board;
  const look = (/** @type {number} */ i) =>
    i < hand ? (past[i].answer ? 'made' : 'skipped') : i === hand && 'now';
  const pips = Array.from({ length: hands }, (_, i) => h('i', { class: look(i) }));
  return h('p.hand-count', {}, h('span', {}, handText(run)), h('span.hand-pips', {}, pips));
}

/** @param {Run} run */
export function board(run) {
  const { merges, picked, operator } = workOf(run);
  const piles = pilesOf(run.board.cards, merges);
  /** @param {Pile | null} pile @param {number} place */
  const card = (pile, place) => {
    if (!pile) return h('span.number-gap', {});
    const value = valueText(pile);
    return h(
      'button.button.number-card',
      {
        type: 'button',
        class: pile.last && 'merged',
        '--letters': value.length,
        'aria-pressed': place === picked,
        onclick: () => pick(run, place),
      },
      h('b', { key: pile.text }, value),
      pile.last && h('small', {}, pretty(pile.text)),
      place === picked && operator && h('i', { 'aria-hidden': true }, pretty(operator)),
    );
  };
  const cards = h(
    'div.number-cards',
    { key: run.board.hand, mounted: regainFocus, onmousedown: releaseFocus },
    piles.map(card),
  );
  const about = { role: 'group', 'aria-label': t('24.cards'), 'aria-describedby': 'dealt' };
  const left = piles.flatMap((pile) => (pile ? valueText(pile) : [])).join(', ');
  return h(
    'div.hand-in-play',
    { ...about, tabindex: -1, 'data-board': '' },
    progress(run),
    square(cards),
    h(
      'div',
      { id: 'dealt' },
      narration(
        t(merges.length ? '24.left' : '24.dealt', { cards: left, hand: run.board.hand + 1 }),
      ),
    ),
  );
}

/** The focus may have been on a card of the hand before. @param {HTMLElement} cards */
function regainFocus(cards) {
  const board = cards.closest('[data-board]');
  if (board instanceof HTMLElement && document.activeElement === document.body) board.focus();
}

/**
 * A clicked button must not take the focus, or the Enter after a typed answer would press it.
 * @param {Event} event
 */
function releaseFocus(event) {
  event.preventDefault();
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

/** @type {{ cards?: string, solution?: string }} The hand that was skipped last. */
let skipped = {};

/** Its solution is shown at once only where a hint could be: nobody else has that hand. @param {Run} run */
function afterSkip({ board: { past }, askHint }) {
  const cards = past[past.length - 1].cards.join(' ');
  if (askHint && skipped.cards !== cards) {
    const asked = { cards };
    skipped = asked;
    study('24', cards).then(({ answer }) => {
      Object.assign(asked, { solution: answer?.solutions[0] });
      update();
    });
  }
  const solution = askHint && skipped.solution;
  return solution ? t('24.skipped', { solution: pretty(solution) }) : t('24.skipped.later');
}

/** @param {Run} run */
function tip(run) {
  const { merges, picked, operator, told } = workOf(run);
  const { hand, cards, past } = run.board;
  const last = merges.length === 3 && pilesOf(cards, merges)[merges[2][2]];
  if (run.pending.length) return t('24.sending');
  if (last) return h('span.refusal', {}, t('24.missed', { value: valueText(last) }));
  if (run.hint) {
    const { steps } = run.why;
    return h('mark', {}, told ? stepsText(steps) : t('24.hint', { step: steps[0] }));
  }
  if (picked !== null) return t(operator ? '24.tip.second' : '24.tip.operator');
  if (!hand || merges.length) return t('24.tip.first');
  const { answer } = past[hand - 1];
  return answer ? t('24.right', { answer: pretty(answer) }) : afterSkip(run);
}

function refusalText() {
  const { refusal } = state;
  const own = `24.mistake.${refusal?.reason}`;
  return refusal && (has(own) ? t(own, { ...refusal.facts }) : problemText(refusal));
}

/** @param {Run} run */
export function controls(run) {
  const refusal = refusalText();
  const operators = OPERATORS.map((operator) =>
    button(pretty(operator), () => operate(run, operator), {
      class: 'key operator',
      'aria-label': t(`24.${OPERATOR_NAMES[operator]}`),
      'aria-pressed': workOf(run).operator === operator,
    }),
  );
  const field = h('input', {
    ...VERBATIM,
    id: 'entry',
    value: state.pad.draft,
    maxlength: 100,
    autocapitalize: 'off',
    enterkeyhint: 'send',
    placeholder: t('24.type'),
    'aria-label': t('24.answer'),
    'aria-describedby': 'remark',
    oninput: (event) => write({ draft: event.currentTarget.value }),
  });
  const more = () => change(run, { told: true });
  const tools = h(
    'div.tools',
    {},
    button(t('24.undo'), () => undo(run), { icon: 'undo' }),
    hintButton(run.hint ? { ...run, askHint: more } : run),
    // A new button for each hand, so that a double tap skips only one: see views/taps.js.
    button(t('24.skip'), () => skip(run), { icon: 'next', key: run.board.hand }),
  );
  const ready = state.pad.draft.trim() && 'primary';
  return form(
    'dock',
    () => submit(run),
    h(
      'p.remark',
      { id: 'remark', role: 'status', class: refusal && 'refusal' },
      refusal || tip(run),
    ),
    h(
      'div.group',
      {},
      h('div.keypad', { '--columns': 4, onmousedown: releaseFocus }, operators),
      h('div', { onmousedown: releaseFocus }, tools),
      h(
        'div.typed',
        {},
        field,
        h('button.button', { type: 'submit', class: ready }, t('24.check')),
      ),
    ),
  );
}
