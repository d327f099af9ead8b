// What can be done about an opponent who has gone, and what a bot did while the player was gone.

/** @import { View } from '../net/protocol.js' */
import { LONG_CLOCK_SECONDS } from '../games/codes/words.js';
import { t } from '../i18n.js';
import { pushOffer } from '../push/lazy.js';
import { write } from '../state/pad.js';
import { state } from '../state/store.js';
import { h } from '../views/dom.js';
import { button, iconButton } from '../views/parts.js';
import { roomLink, share } from '../views/share.js';
import { countdown, secondsTo } from '../views/words.js';
import { guessesOf, hasSolved, mySeat, otherSeat } from './game.js';
import { nameOf } from './names.js';
import { addBot, claim } from './requests.js';

/** @param {View} view @param {string} key Of the sentence that goes with the link. */
export function remind(view, key) {
  const send = () => share(`${t(key)} ${roomLink(view.room)}`);
  return button(t('away.remind'), send, { icon: 'bell', class: 'primary' });
}

/** @param {View} view */
export function absence(view) {
  const other = otherSeat(view);
  if (view.you === null || !other || other.bot || other.online) return null;
  const seat = 1 - view.you;
  if (view.phase === 'secrets' ? other.ready : view.next !== seat) return null;

  const { graceEnds } = state;
  const name = nameOf(view, seat);
  const isFriend = view.kind === 'friend';
  const reminder = isFriend && remind(view, 'away.reminder');
  const waits = t(view.remaining_ms === null ? 'away.slow' : 'away.clock', { name });
  if (graceEnds === null || secondsTo(graceEnds) > 0) {
    const time = !isFriend && graceEnds !== null && countdown(graceEnds);
    const text = time ? t('away.waiting', { name, time }) : waits;
    return h(
      'div.callout.strip',
      {},
      h('p', {}, text),
      reminder,
      isFriend && pushOffer('turn', ''),
    );
  }
  const isPlaying = view.phase === 'playing';
  const mayClaim = !hasSolved(view, seat) && !(isFriend && isPlaying);
  return h(
    'div.callout.strip.over',
    {},
    h('p', { role: 'alert' }, isFriend ? waits : t('away.over', { name })),
    reminder,
    mayClaim && button(t(isPlaying ? 'action.claim' : 'invite.close'), claim),
    button(t('action.hand_to_bot'), addBot),
  );
}

/**
 * For a player whose opponent is here, but may take their time.
 * @param {View} view
 */
export function longWait(view) {
  const isLong = view.kind === 'friend' && (view.turn_seconds ?? 0) >= LONG_CLOCK_SECONDS;
  if (!isLong || view.you === null || view.next !== 1 - view.you || otherSeat(view)?.bot)
    return null;
  if (hasSolved(view, view.you)) return null;
  return pushOffer('turn', 'callout strip', remind(view, 'away.reminder'));
}

/**
 * Stays until the player closes it, and returns if the bot does more.
 * @param {View} view
 */
export function standInNews(view) {
  const count = guessesOf(view, view.you).filter((guess) => guess.stand_in).length;
  const chose = Boolean(mySeat(view)?.secret_by_bot);
  const moves = count + Number(chose);
  const { draft, toldOfBot } = state.pad;
  if (moves <= toldOfBot) return null;
  const lines = [
    chose && t('stand_in.secret'),
    count > 0 && t('stand_in.guesses', { count }),
    view.result && draft && t('stand_in.draft', { draft }),
  ];
  return h(
    'div.callout.strip',
    {},
    h('p', { role: 'status' }, lines.filter(Boolean).join(' ')),
    iconButton('close', t('action.close'), () => write({ toldOfBot: moves })),
  );
}
