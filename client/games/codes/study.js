// The review of one lane of a race.

/** @import { Race } from '../../net/protocol.js' */
import { t } from '../../i18n.js';
import { h } from '../../views/dom.js';
import { part } from '../../views/lazy.js';
import { button, dots } from '../../views/parts.js';
import { problemText } from '../../views/words.js';
import { chart } from './chart.js';
import { report } from './report.js';
import { fetchReview, reviewOf } from './reviews.js';

/** @param {Race} race @param {number} lane @param {string} name */
export function study({ room, options, solution }, lane, name) {
  const { answer, problem } = reviewOf(room, lane);
  const retry = button(t('action.retry'), () => fetchReview(room, lane));
  if (problem) return part(problemText(problem), retry);
  if (!answer) return part(t('review.loading'), dots());
  const player = { name, guesses: answer.guesses, secret: solution };
  const about = h('p.muted', {}, t('review.explain'));
  return h('div.stack', {}, about, report(player, options.rules), chart([player]));
}
