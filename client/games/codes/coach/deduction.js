// What some clues make certain, as the server words it in the reader's language.

/** @import { Clue, Deduction, Problem, Rules } from '../../../net/protocol.js' */
import { language } from '../../../i18n.js';
import { ask } from '../../../net/http.js';
import { update } from '../../../state/store.js';

/** @type {Map<string, { answer?: Deduction, problem?: Problem }>} */
const asked = new Map();

/** @param {Rules} rules @param {Clue[]} clues */
const question = (rules, clues) => ({
  rules,
  clues: clues.map(({ code, a, b }) => ({ code, a, b })),
  steps: true,
  language,
});

/** @param {Rules} rules @param {Clue[]} clues */
export async function fetchDeduction(rules, clues) {
  const body = question(rules, clues);
  asked.set(JSON.stringify(body), {});
  asked.set(JSON.stringify(body), await ask('api/solve', body));
  update();
}

/**
 * It has neither answer nor problem while it is on its way.
 * @param {Rules} rules
 * @param {Clue[]} clues
 */
export function deductionOf(rules, clues) {
  const key = JSON.stringify(question(rules, clues));
  if (!asked.has(key)) fetchDeduction(rules, clues);
  return asked.get(key) ?? {};
}
