/** @import { View } from '../net/protocol.js' */
/** @import { Wish } from './proposal.js' */
import { t, withTexts } from '../i18n.js';
import { busy, request } from '../state/outbox.js';
import { go } from '../state/router.js';
import { openDialog } from '../views/dialog.js';
import { h } from '../views/dom.js';
import { lazy, part, withStyles } from '../views/lazy.js';
import { button, link } from '../views/parts.js';
import { remind } from './away.js';
import { mySeat, otherSeat } from './game.js';
import { personOf, termsText } from './names.js';

const proposalForm = lazy(async () => {
  const module = withTexts(import('./proposal.js'), 'setup');
  return (await withStyles(module, 'games/codes/setup')).proposalForm;
}, part);

/** @param {View} view @param {Partial<Wish>} changes What the form starts with. */
export const propose = (view, changes) =>
  openDialog('offer.title', () => proposalForm(view, changes));

/**
 * The offer of a next game, and how it stands.
 * @param {View} view A finished game.
 */
export function rematch(view) {
  const [mine, other] = [mySeat(view), otherSeat(view)];
  if (view.rematch_room) {
    const path = `r/${view.rematch_room}${mine ? '' : '#watch'}`;
    return link(path, 'button primary', t('rematch.follow'));
  }
  if (!mine || !other || other.erased || view.challenge) return null;
  const gone = !other.bot && !other.online && view.kind !== 'solo';
  const stands = gone && mine.rematch && view.kind === 'friend';
  const offered = other.rematch && !other.bot && view.kind !== 'solo';
  const news = Object.entries({
    'offer.declined': other.declined,
    'offer.declined.own': mine.declined,
    'rematch.stands': stands,
    'rematch.offered': offered,
    'rematch.gone': gone,
    'rematch.asked': mine.rematch,
    'rematch.stand_in': other.stand_in,
  }).find(([, holds]) => holds)?.[0];

  const name = personOf(view, view.you === 0 ? 1 : 0);
  const { proposal, seq } = view;
  const again = view.kind === 'solo' ? 'rematch.puzzle' : 'action.rematch';
  const label = t(proposal ? 'offer.accept' : again);
  const change = button(t(offered ? 'offer.counter' : 'offer.change'), () => propose(view, {}));
  const decline = () => request({ type: 'decline_rematch' });
  const terms = proposal && termsText(view, proposal);
  const asking = busy('rematch', 'withdraw_rematch');
  const elsewhere = stands || view.kind === 'stranger';
  return h(
    'div.group',
    {},
    terms &&
      h(
        'p.callout',
        { role: 'status' },
        t(offered ? 'offer.proposed' : 'offer.yours', { name, terms }),
      ),
    mine.rematch
      ? button(t('rematch.withdraw'), () => request({ type: 'withdraw_rematch' }), asking)
      : button(label, () => request({ type: 'rematch', seq }), {
          icon: 'again',
          class: 'primary',
          ...asking,
        }),
    h('p.news', { role: 'status' }, news && !(offered && proposal) && t(news, { name })),
    view.kind !== 'solo' &&
      !mine.rematch &&
      h(
        'div.buttons',
        {},
        change,
        offered && button(t('offer.decline'), decline, busy('decline_rematch')),
      ),
    stands && remind(view, 'rematch.reminder'),
    elsewhere && button(t('action.new_match'), () => go('#queue'), { icon: 'stranger' }),
  );
}
