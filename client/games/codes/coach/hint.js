// A hint in stages: which clues to look at, then the deduction, and only then a code to play.

/** @import { Clue, Rules, Step } from '../../../net/protocol.js' */
import { language, t, withTexts } from '../../../i18n.js';
import { state, update } from '../../../state/store.js';
import { closeDialog, openDialog } from '../../../views/dialog.js';
import { h } from '../../../views/dom.js';
import { lazy, part, withStyles } from '../../../views/lazy.js';
import { dots } from '../../../views/parts.js';
import { hintButton } from '../../parts.js';
import { deductionOf } from './deduction.js';

/**
 * @typedef {object} Position
 * @property {Rules} rules
 * @property {Clue[]} clues
 * @property {string} [answer] The last stage, in words. It is there once the server has granted a hint.
 * @property {boolean} [isPuzzle] Whether the clues were given all at once, so that none is the news.
 */

/** @typedef {{ step: number, stage: 'look' | 'why' | 'answer' }} Progress */

/** @type {Map<string, Progress>} */
const progress = new Map();

const explanation = lazy(
  async () =>
    (await withStyles(withTexts(import('./steps.js'), 'coach'), 'games/codes/coach/coach'))
      .explanation,
  part,
);

/** @param {Position} position */
const keyOf = ({ clues }) => `${state.route.room} ${clues.map((clue) => clue.code)}`;

/**
 * The index of the step that is worth the most to this player: one that gives a symbol which their
 * notes lack, or else a place. In a game, those that use the latest clue come first.
 * @param {Position} position
 * @param {Step[]} steps
 */
function mostUseful({ clues, isPuzzle }, steps) {
  const { notes } = state.pad;
  /** @param {Step} step */
  const worth = ({ facts, clues: cited }) => {
    const unnoted = facts.some(
      (it) => it.place === undefined && notes[it.symbol] !== (it.holds ? 'in' : 'out'),
    );
    const places = facts.filter((it) => it.place !== undefined);
    const kind = unnoted ? 6 : places.some((it) => it.holds) ? 4 : places.length ? 2 : 0;
    const isNews = !isPuzzle && cited.includes(clues.length - 1);
    return kind && cited.length ? kind + Number(isNews) : 0;
  };
  const worths = steps.map(worth);
  return worths.some(Boolean) ? worths.indexOf(Math.max(...worths)) : -1;
}

/**
 * The hint's stage, or null while its steps are loading. A hint with no steps starts at the answer.
 * @param {Position} position
 * @returns {Progress & { steps: Step[] } | null}
 */
function current(position) {
  const { rules, clues } = position;
  const { answer, problem } = clues.length ? deductionOf(rules, clues) : { problem: true };
  if (!answer && !problem) return null;
  const steps = answer?.steps ?? [];
  const step = mostUseful(position, steps);
  const known = progress.get(keyOf(position)) ?? { step, stage: step < 0 ? 'answer' : 'look' };
  progress.set(keyOf(position), known);
  return { ...known, stage: steps.length ? known.stage : 'answer', steps };
}

/** The indexes of the clues that the hint points at. @param {Position} position */
export function cited(position) {
  const now = position.answer ? current(position) : null;
  return now && now.stage !== 'answer' ? now.steps[now.step].clues : [];
}

/** What the hint says under the entry field, if one has been granted. @param {Position} position */
export function hintTip(position) {
  if (!position.answer) return null;
  const now = current(position);
  if (!now) return dots();
  if (now.stage === 'answer') return h('mark', {}, position.answer);
  const turns = now.steps[now.step].clues.map((index) => String(index + 1));
  const list = turns.join(language.match(/^(zh|ja)/) ? '、' : ', ');
  return h('mark', {}, t('hint.look', { count: turns.length, list }));
}

/**
 * Each press of Hint after the first. A player who has noted the step is pointed at the next one.
 * @param {Position} position
 */
function tellMore(position) {
  const now = current(position);
  if (!now?.steps.length) return;
  /** @param {Partial<Progress>} changes */
  const move = (changes) => {
    progress.set(keyOf(position), { ...(current(position) ?? now), ...changes });
    update({ marking: false, refusal: null });
  };
  const step = mostUseful(position, now.steps);
  if (now.stage === 'why')
    return move(step > now.step ? { step, stage: 'look' } : { stage: 'answer' });
  if (now.step < 0) return;
  if (now.stage === 'look') move({ stage: 'why' });
  const reveal = () => {
    move({ stage: 'answer' });
    closeDialog();
  };
  openDialog('action.hint', () => {
    const { steps, step } = current(position) ?? now;
    if (!steps.length) return dots();
    return explanation(position, steps, step, (step) => move({ step }), reveal);
  });
}

/**
 * Only its first press asks the server.
 * @param {{ askHint?: () => void, hinting?: boolean }} room
 * @param {Position} position
 */
export const stagedHintButton = ({ askHint, hinting }, position) =>
  hintButton({ askHint: askHint && position.answer ? () => tellMore(position) : askHint, hinting });
