// One row of a review, opened: what was known, which codes were left, and what the better guess does.

/** @import { Clue, Reviewed, Rules } from '../../../net/protocol.js' */
import { t } from '../../../i18n.js';
import { score } from '../../../rules.js';
import { h } from '../../../views/dom.js';
import { part } from '../../../views/lazy.js';
import { button, dots } from '../../../views/parts.js';
import { countText, problemText } from '../../../views/words.js';
import { badges, codeRow } from '../parts.js';
import { deductionOf, fetchDeduction } from './deduction.js';
import { tryAgain } from './retry.js';
import { clueList, factGrid } from './steps.js';

/**
 * How a guess sorts the codes that are left, by the answer that each would give.
 * @param {string} code
 * @param {string[]} fits
 */
function groups(code, fits) {
  /** @type {Map<number, string[]>} */
  const byAnswer = new Map();
  for (const secret of fits) {
    const { a, b } = score(code, secret);
    byAnswer.set(a * 16 + b, [...(byAnswer.get(a * 16 + b) ?? []), secret]);
  }
  return [...byAnswer].sort(([one], [other]) => other - one).map(([, secrets]) => secrets);
}

/** @param {string} code @param {string[]} fits */
function sorting(code, fits) {
  const all = groups(code, fits);
  const largest = Math.max(...all.map((group) => group.length));
  const rows = all.map((group) =>
    h(
      'li',
      {},
      badges(score(code, group[0])),
      h('span.bar', { '--share': group.length / fits.length }),
      group.length,
    ),
  );
  return h(
    'div.group',
    {},
    codeRow(code),
    h('small', {}, t(fits.includes(code) ? 'coach.can_win' : 'coach.cannot_win')),
    h('small', {}, t('coach.worst', { count: largest })),
    h('ul.sorting', {}, rows),
  );
}

/** @param {Reviewed} guess @param {string[]} [fits] */
function comparison({ code, best, before, exact, expected_bits, best_bits }, fits) {
  if (best === code) return null;
  /** @param {number} bits */
  const left = (bits) => countText(Math.max(1, Math.round(before / 2 ** bits)), exact);
  const typical = { code, best, left: left(expected_bits), best_left: left(best_bits) };
  return h(
    'section.group',
    {},
    h('h3', {}, t('coach.better', { best })),
    h('p', {}, t(fits ? 'coach.sorting' : 'coach.typical', typical)),
    fits && h('div.pair', {}, sorting(code, fits), sorting(best, fits)),
  );
}

/**
 * @param {Rules} rules
 * @param {Clue[]} earlier
 * @param {Reviewed} guess
 * @param {string} [secret]
 */
export function moment(rules, earlier, guess, secret) {
  const { answer, problem } = deductionOf(rules, earlier);
  const retry = button(t('action.retry'), () => fetchDeduction(rules, earlier));
  if (problem) return part(problemText(problem), retry);
  if (!answer) return part(t('review.loading'), dots());
  const { steps, fits } = answer;
  const overlooked = guess.ruled_out_by ? [guess.ruled_out_by - 1] : [];
  const reasons = steps.map((step) => h('li', {}, step.reason));
  return h(
    'div.stack.lesson',
    {},
    clueList([...earlier, guess], overlooked),
    secret &&
      button(t('coach.again'), () => tryAgain(rules, earlier, secret), { class: 'primary' }),
    h(
      'section.group',
      {},
      h('h3', {}, t('coach.was_known')),
      steps.length ? factGrid(rules, steps) : h('p', {}, t('coach.nothing')),
      steps.length > 0 &&
        h('details', {}, h('summary', {}, t('coach.why')), h('ol.reasons', {}, reasons)),
    ),
    h(
      'section.group',
      {},
      h('h3', {}, t('coach.left', { count: countText(guess.before, guess.exact) })),
      fits && h('p.fits', {}, fits.join(' ')),
    ),
    comparison(guess, fits),
  );
}
