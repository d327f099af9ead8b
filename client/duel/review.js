/** @import { View } from '../net/protocol.js' */
import { chart } from '../games/codes/chart.js';
import { report } from '../games/codes/report.js';
import { fetchReview, reviewOf } from '../games/codes/reviews.js';
import { t } from '../i18n.js';
import { h } from '../views/dom.js';
import { button, dots, heading, link, notice } from '../views/parts.js';
import { roomLink, share } from '../views/share.js';
import { problemText } from '../views/words.js';
import { sides } from './game.js';
import { sideName, terms } from './names.js';

/** The one that `seat` was after. @param {View} view @param {number} seat */
const secretFor = (view, seat) => view.seats[1 - seat]?.secret ?? undefined;

/** @param {View} view A finished game. */
export function review(view) {
  const { answer, problem } = reviewOf(view.room);
  const back = link(`r/${view.room}`, 'button', t('review.back'));
  if (problem) {
    const retry = button(t('action.retry'), () => fetchReview(view.room), { class: 'primary' });
    return notice(problemText(problem), retry, back);
  }
  if (!answer) return notice(t('review.loading'), dots());

  const players = sides(view).map((seat) => ({
    name: sideName(view, seat),
    guesses: answer.guesses.filter((guess) => guess.seat === seat),
    secret: secretFor(view, seat),
  }));
  const shareLink = () => share(`${roomLink(view.room)}#review`);
  return h(
    'main.review',
    { key: 'review' },
    h(
      'div.stack',
      {},
      h('div.lead', {}, heading(t('review.title')), terms(view)),
      h('p.muted', {}, t('review.explain')),
      h('div.buttons', {}, back, button(t('share.share'), shareLink, { icon: 'share' })),
    ),
    players.map((player) => report(player, view.rules)),
    chart(players),
  );
}
