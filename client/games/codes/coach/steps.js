// A deduction, drawn on a grid of notes.

/** @import { Clue, Fact, Rules, Step } from '../../../net/protocol.js' */
/** @import { Position } from './hint.js' */
import { t } from '../../../i18n.js';
import { alphabet } from '../../../rules.js';
import { write } from '../../../state/pad.js';
import { state } from '../../../state/store.js';
import { closeDialog } from '../../../views/dialog.js';
import { h } from '../../../views/dom.js';
import { button } from '../../../views/parts.js';
import { guessRow } from '../sheet.js';

/**
 * Whether `symbol` is in the secret or at `place`, as far as `facts` and what goes without saying tell.
 * @param {Rules} rules
 * @param {Fact[]} facts
 * @param {string} symbol
 * @param {number} [place]
 */
function lookUp({ repeats, leading_zero }, facts, symbol, place) {
  const own = facts.filter((fact) => fact.symbol === symbol);
  const said = own.find((fact) => fact.place === place);
  if (said) return said.holds;
  const isPlaced = own.some((fact) => fact.holds && fact.place !== undefined);
  if (place === undefined) return isPlaced || undefined;
  const isOut = own.some((fact) => !fact.holds && fact.place === undefined);
  const isTaken = facts.some((fact) => fact.holds && fact.place === place);
  const isBarred = symbol === '0' && place === 0 && !leading_zero;
  return isOut || isTaken || isBarred || (isPlaced && !repeats) ? false : undefined;
}

/**
 * A column for each symbol, and a row for the whole secret and for each place.
 * @param {Rules} rules
 * @param {Step[]} steps
 * @param {Fact[]} [fresh] Those that stand out.
 */
export function factGrid(rules, steps, fresh = []) {
  const facts = steps.flatMap((step) => step.facts);
  /** @param {string} label @param {number} [place] */
  const row = (label, place) => {
    const cells = alphabet(rules).map((symbol) => {
      const holds = lookUp(rules, facts, symbol, place);
      const isFresh = fresh.some((fact) => fact.symbol === symbol && fact.place === place);
      const look = holds === undefined ? '' : holds ? 'yes' : 'no';
      const name = { 'aria-label': t(`coach.${look || 'open'}`) };
      return h('td', { class: [look, isFresh && 'fresh'], ...name }, look && (holds ? '●' : '×'));
    });
    return h('tr', {}, h('th', { scope: 'row' }, label), cells);
  };
  const heads = alphabet(rules).map((symbol) =>
    h('th', { scope: 'col' }, h('span', { 'data-symbol': symbol }, symbol)),
  );
  const places = Array.from({ length: rules.length }, (_, place) =>
    row(t('coach.place', { place: place + 1 }), place),
  );
  return h(
    'table.facts',
    { 'aria-label': t('coach.known') },
    h('thead', {}, h('tr', {}, h('td', {}), heads)),
    h('tbody', {}, row(t('coach.in')), places),
  );
}

/** @param {Clue[]} clues @param {number[]} [cited] */
export const clueList = (clues, cited = []) =>
  h(
    'ol.clue-list',
    {},
    clues.map((clue, index) => guessRow({ ...clue, cited: cited.includes(index) })),
  );

/** Crosses out and circles on the keypad what `steps` show. @param {Step[]} steps */
function note(steps) {
  const marks = steps
    .flatMap((step) => step.facts)
    .filter((fact) => fact.holds || fact.place === undefined)
    .map((fact) => [fact.symbol, fact.holds ? 'in' : 'out']);
  write({ notes: { ...state.pad.notes, ...Object.fromEntries(marks) } });
  closeDialog();
}

/**
 * The second stage of a hint.
 * @param {Position} position
 * @param {Step[]} steps
 * @param {number} index
 * @param {(index: number) => void} show
 * @param {() => void} reveal Goes on to the last stage.
 */
export function explanation({ rules, clues, isPuzzle }, steps, index, show, reveal) {
  const [step, soFar] = [steps[index], steps.slice(0, index + 1)];
  /** @param {string} key @param {number} to */
  const turn = (key, to) =>
    button(t(key), () => steps[to] && show(to), { 'aria-disabled': !steps[to] });
  return h(
    'div.group.lesson',
    {},
    clueList(clues, step.clues),
    factGrid(rules, soFar, step.facts),
    h('p.reason', { role: 'status' }, step.reason),
    h(
      'div.buttons',
      {},
      turn('coach.back', index - 1),
      turn('coach.next', index + 1),
      button(t('coach.note'), () => note(soFar), { class: 'primary' }),
      button(t(isPuzzle ? 'coach.reveal' : 'coach.suggest'), reveal),
    ),
  );
}
