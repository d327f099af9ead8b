// A hint first points, then names the technique, and then shows each step up to the next digit.

/** @import { Step } from './cells.js' */
/** @import { Look } from './grid.js' */
import { t } from '../../i18n.js';
import { holds, nameOf, placeOf } from './cells.js';
import { stepLook } from './grid.js';
import { houseText, stepText, techniqueText } from './words.js';

/**
 * @typedef {{ mistake: number } | { steps: Step[] }} Why
 * @typedef {'place' | 'name' | number} Stage A number is the step that is drawn.
 * @typedef {{ text: string, look: Partial<Look>, isDrawn?: boolean, back?: Stage, more?: Stage }} Shown
 *   With no `more`, all that is left is to do it.
 */

/** @param {Why} why @param {string} grid @param {string[]} notes @param {Stage} stage @returns {Shown} */
export const hintAt = (why, grid, notes, stage) =>
  'mistake' in why ? mistakeAt(why.mistake, stage) : stepAt(why.steps, grid, notes, stage);

/** @param {number} cell @param {Stage} stage @returns {Shown} */
function mistakeAt(cell, stage) {
  const house = { box: placeOf(cell).box };
  if (stage === 'place') {
    const text = t('sudoku.hint.mistake_in', { house: houseText(house) });
    return { text, look: { lit: (at) => holds(house, at) }, more: 0 };
  }
  const text = t('sudoku.hint.mistake', { cell: nameOf(cell) });
  return { text, look: { wrong: (at) => at === cell, cursor: null }, isDrawn: true };
}

/** @param {Step[]} steps @param {string} grid @param {string[]} notes @param {Stage} stage @returns {Shown} */
function stepAt(steps, grid, notes, stage) {
  if (typeof stage === 'number') {
    return {
      text: stepText(steps[stage]),
      look: stepLook(grid, steps.slice(0, stage + 1)),
      isDrawn: true,
      back: stage > 0 ? stage - 1 : undefined,
      more: stage + 1 < steps.length ? stage + 1 : undefined,
    };
  }
  // The server knows no notes, so it tells again the steps that the player has carried out in them.
  const next = steps.findIndex(
    ({ places, removes }) =>
      places || removes.some(({ cell, digit }) => !notes[cell] || notes[cell].includes(`${digit}`)),
  );
  const { houses, marks, technique } = steps[next];
  const house = houses[0] ?? { box: placeOf(marks[0].cell).box };
  return {
    text: t(`sudoku.hint.${stage}`, {
      house: houseText(house),
      technique: techniqueText(technique),
    }),
    look: { lit: (at) => holds(house, at) },
    more: stage === 'place' ? 'name' : next,
  };
}
