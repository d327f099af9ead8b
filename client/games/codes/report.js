// One player's guesses, each with what it lost and why. A tap on one opens it.

/** @import { Reviewed, Rules } from '../../net/protocol.js' */
import { has, language, t } from '../../i18n.js';
import { openDialog } from '../../views/dialog.js';
import { h } from '../../views/dom.js';
import { card } from '../../views/parts.js';
import { countText } from '../../views/words.js';
import { figure } from '../parts.js';
import { missedAnswer } from './coach/missed.js';
import { moment } from './coach/moment.js';
import { badges, codeRow } from './parts.js';
import { luckOf } from './reviews.js';

const LUCK_MARKS = { lucky: '▲ ', even: '', unlucky: '▼ ' };

/** @param {number} lost @param {boolean} exact */
function lostText(lost, exact) {
  const count = lost.toLocaleString(language, { maximumFractionDigits: 2 });
  return exact ? count : t('count.about', { count });
}

/**
 * Whether it went against an earlier clue. A probe does so on purpose, and loses little by it.
 * @param {Reviewed} guess
 */
const overlooks = ({ ruled_out_by, why }) =>
  ruled_out_by !== null && ['ruled_out', 'nothing_new', 'last_chance_thrown'].includes(why);

/** @param {Reviewed} guess */
function verdict({ why, grade, lost, lost_exact }) {
  // A last chance is graded by whether it could win, whatever it revealed.
  if (why === 'last_chance_thrown') return t('review.skill.thrown');
  if (lost === null || grade === 'wasted') return t(`review.skill.${grade}`);
  return lost < 0.005
    ? t('review.skill.best')
    : t('review.lost.by', { lost: lostText(lost, lost_exact) });
}

/** @param {Reviewed} guess @param {() => void} open */
function judged(guess, open) {
  const { grade, best, turn, lost } = guess;
  const solved = guess.a === guess.code.length;
  const luck = luckOf([guess]);
  const [before, after] = [guess.before, guess.after].map((n) => countText(n, guess.exact));
  // A guess can reveal as much as the best one, and still take longer to finish from.
  const isSlower = guess.why === 'solvers_move' && (lost ?? 0) >= 0.005;
  const why = `review.why.${isSlower ? 'slower' : guess.why}`;
  const remarks = [
    solved && t('review.solved'),
    has(why) && t(why, { before, best, turn: guess.ruled_out_by ?? '' }),
  ];
  return h(
    'li.judged',
    { onclick: open },
    h('div.guess', { class: solved && 'solved' }, codeRow(guess.code), badges(guess)),
    h('p', {}, t('review.narrowed', { before, after })),
    h(
      'p.grades',
      {},
      h('span.tag', { class: grade }, verdict(guess)),
      h('span.tag', { class: luck }, LUCK_MARKS[luck], t(`review.luck.${luck}`)),
      // Its click reaches the row.
      h(
        'button.more',
        { type: 'button', 'aria-label': t('review.open.label', { turn }) },
        t('review.open'),
      ),
    ),
    h('p.muted', {}, remarks.filter(Boolean).join(' ')),
  );
}

/** @param {{ name: string, guesses: Reviewed[], secret?: string }} player @param {Rules} rules */
export function report({ name, guesses, secret }, rules) {
  if (!guesses.length) return null;
  const own = guesses.filter((guess) => guess.lost !== null);
  const lost = own.reduce((sum, guess) => sum + (guess.lost ?? 0), 0);
  const isExact = own.every((guess) => guess.lost_exact);
  const count = guesses.length - own.length;
  const rows = guesses.map((guess, index) =>
    judged(guess, () =>
      openDialog('review.moment', () => moment(rules, guesses.slice(0, index), guess, secret)),
    ),
  );
  return card(
    name,
    h(
      'dl.trio',
      {},
      figure('review.lost', own.length ? lostText(lost, isExact) : '–'),
      figure('review.overlooked', own.length ? String(own.filter(overlooks).length) : '–'),
      figure('review.luck', t(`review.luck.${luckOf(guesses)}`)),
    ),
    count > 0 && h('p.muted', {}, t('review.left_out', { count })),
    missedAnswer(rules, guesses),
    h('ol', {}, rows),
  );
}
