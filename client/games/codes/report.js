// One player's guesses, each with the server's grade and its reason.

/** @import { Reviewed } from '../../net/protocol.js' */
import { has, language, t } from '../../i18n.js';
import { h } from '../../views/dom.js';
import { card } from '../../views/parts.js';
import { countText } from '../../views/words.js';
import { figure } from '../parts.js';
import { badges, codeRow } from './parts.js';
import { luckOf } from './reviews.js';

const LUCK_MARKS = { lucky: '▲ ', even: '', unlucky: '▼ ' };

/** @param {Reviewed} guess @param {number} length */
function judged(guess, length) {
  const { grade, skill, best } = guess;
  const solved = guess.a === length;
  const luck = luckOf([guess]);
  const [before, after] = [guess.before, guess.after].map((n) => countText(n, guess.exact));
  // A last chance is graded by whether it could win, whatever it revealed.
  const verdict = guess.why === 'last_chance_thrown' ? 'thrown' : grade;
  const why = `review.why.${guess.why}`;
  const remarks = [
    solved && t('review.solved'),
    has(why) && t(why, { before, best, turn: guess.ruled_out_by ?? '' }),
  ];
  return h(
    'li.judged',
    {},
    h('div.guess', { class: solved && 'solved' }, codeRow(guess.code), badges(guess)),
    h('p', {}, t('review.narrowed', { before, after })),
    h(
      'p.grades',
      {},
      skill !== null && h('span.meter', { '--share': skill }),
      h('span.tag', { class: grade }, t(`review.skill.${verdict}`)),
      h('span.tag', { class: luck }, LUCK_MARKS[luck], t(`review.luck.${luck}`)),
    ),
    h('p.muted', {}, remarks.filter(Boolean).join(' ')),
  );
}

/** @param {{ name: string, guesses: Reviewed[] }} player @param {number} length */
export function report({ name, guesses }, length) {
  if (!guesses.length) return null;
  const own = guesses.flatMap((guess) => guess.skill ?? []);
  const mean = own.reduce((sum, skill) => sum + skill, 0) / own.length;
  const skill = own.length ? mean.toLocaleString(language, { style: 'percent' }) : '–';
  const count = guesses.length - own.length;
  return card(
    name,
    h(
      'dl.pair',
      {},
      figure('review.skill', skill),
      figure('review.luck', t(`review.luck.${luckOf(guesses)}`)),
    ),
    count > 0 && h('p.muted', {}, t('review.left_out', { count })),
    h(
      'ol',
      {},
      guesses.map((guess) => judged(guess, length)),
    ),
  );
}
