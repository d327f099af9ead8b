// Bulls and Cows in a race. See ../game.js for these exports.

/** @import { Race } from '../../net/protocol.js' */
/** @import { Game, Run } from '../game.js' */
import { t, withTexts } from '../../i18n.js';
import { score } from '../../rules.js';
import { write } from '../../state/pad.js';
import { state, update } from '../../state/store.js';
import { h } from '../../views/dom.js';
import { lazy, part, withStyles } from '../../views/lazy.js';
import { tiles } from '../../views/parts.js';
import { hintTip, stagedHintButton } from './coach/hint.js';
import { takeDraft } from './draft.js';
import { entry, notesButton } from './entry.js';
import { howToPlay } from './lazy.js';
import { guessesOf, positionOf, sharedRow } from './sheet.js';
import { rulesText } from './words.js';

export { board, boards } from './sheet.js';

/** @param {Run} run */
function submit(run) {
  const sent = run.pending.map((code) => ({ code }));
  const code = takeDraft(run.options.rules, [...guessesOf(run), ...sent]);
  if (code) run.play(code);
}

/** @param {Run} run */
export function controls(run) {
  const [{ options }, position] = [run, positionOf(run)];
  return entry(options.rules, {
    submit: () => submit(run),
    label: t('entry.guess'),
    action: t(state.refusal?.code === 'guessed_before' ? 'action.guess_again' : 'action.guess'),
    ready: true,
    noted: true,
    tip: hintTip(position) ?? rulesText(options.rules),
    tools: [notesButton(), stagedHintButton(run, position)],
  });
}

/** The hint is a code to type, which must not go to the notes. */
export const hinted = () => update({ marking: false });

/** @param {string} move */
export const refused = (move) => write({ draft: state.pad.draft || move });

/** @param {Race} race */
export const answer = ({ solution = '' }) =>
  h('div.secrets', {}, h('div.group', {}, h('h2', {}, t('codes.secret')), tiles(solution)));

/** @param {Race} race */
export const agrees = ({ lanes, solution = '' }) =>
  lanes.flatMap(guessesOf).every((guess) => {
    const { a, b } = score(guess.code, solution);
    return a === guess.a && b === guess.b;
  });

/** @type {Game['grid']} */
export const grid = (_, lane) => guessesOf(lane).map(sharedRow);

/** @type {Game['tally']} */
export const tally = { by: 'scores', best: 'low' };

/** @type {Game['help']} */
export const help = ({ rules }, { alone, hints }) =>
  howToPlay({ mode: alone ? 'solo' : 'race', rules, keypad: true, hints });

export const review = lazy(
  async () =>
    (
      await withStyles(
        withTexts(import('./study.js'), 'review', 'coach'),
        'games/codes/review',
        'games/codes/coach/coach',
      )
    ).study,
  part,
);
