/** @import { View } from '../net/protocol.js' */
import { keepOffer } from '../device/lazy.js';
import { verdictOn } from '../fairness.js';
import { sharedRow } from '../games/codes/sheet.js';
import { outcomeOf, rulesName } from '../games/codes/words.js';
import { t } from '../i18n.js';
import { rivalry } from '../record/lazy.js';
import { write } from '../state/pad.js';
import { state } from '../state/store.js';
import { banner } from '../views/banner.js';
import { h } from '../views/dom.js';
import { icon } from '../views/icons.js';
import { button, link, notice, tiles } from '../views/parts.js';
import { roomLink, share } from '../views/share.js';
import { standInNews } from './away.js';
import { turningPoint } from './closeness.js';
import { revealed } from './fairness.js';
import { guessesOf, isUnfinished, otherSeat, sides } from './game.js';
import { nameOf, sideName } from './names.js';
import { bubble, reactButton } from './reactions.js';
import { rematch } from './rematch.js';
import { sheet } from './sheet.js';

export { propose } from './rematch.js';

/** @param {View} view */
const headline = (view) =>
  t(`result.${outcomeOf(view)}`, { name: nameOf(view, view.result?.winner ?? 0) });

/** @param {View} view */
function reasonText(view) {
  const winner = view.result?.winner ?? null;
  const closed =
    view.seats.includes(null) ||
    (winner === null && view.result?.reason === 'resigned' && view.kind !== 'solo');
  const reason = closed ? 'closed' : view.result?.reason;
  const turn = guessesOf(view, winner ?? 0).length;
  if (reason === 'solved' && outcomeOf(view) === 'lost') {
    return t('reason.solved_by', { name: nameOf(view, winner ?? 0), turn });
  }
  if (reason === 'timeout' && winner === null && view.together) return t('reason.both_late');
  const loser = winner === null || view.kind === 'solo' ? 0 : 1 - winner;
  const key = reason === 'abandoned' && winner !== null ? 'left' : reason;
  return t(`reason.${key}`, { name: sideName(view, loser), turn });
}

/**
 * One player's result over that player's answers, as rows of pegs that give no code away. It is
 * the reader's or, for a watcher, the winner's.
 * @param {View} view
 */
function resultText(view) {
  const seat = view.kind === 'solo' ? 0 : (view.you ?? view.result?.winner ?? 0);
  const pegs = guessesOf(view, seat).map(sharedRow);
  const [name, other] = [nameOf(view, seat), nameOf(view, 1 - seat)];
  const outcome = t(`share.${outcomeOf({ ...view, you: seat })}`, { name, other });
  const count = view.seats[seat]?.hints;
  return [
    `bullpen · ${t('app.game')} · ${rulesName(view.rules)}`,
    `${outcome} · ${reasonText({ ...view, you: null })}`,
    count && `💡 ${t('hint.used', { count })}`,
    view.kind !== 'solo' && pegs.length && t('board.guesses', { name }),
    ...pegs,
    roomLink(view.room),
  ]
    .filter(Boolean)
    .join('\n');
}

/** @param {View} view */
const unfinished = (view) =>
  h(
    'section.card',
    {},
    h('p.turning', {}, t('finish.about')),
    h(
      'div.buttons',
      {},
      link(`r/${view.room}#finish`, 'button', t('finish.title')),
      button(t('finish.reveal'), () => write({ revealed: true })),
    ),
    verdictOn(view.room, 'commitment', () => revealed(view)),
  );

/** Stands before the review, whose counts and better guesses give the secret away. @param {View} view */
export const spoiler = (view) =>
  notice(
    t('finish.spoiler'),
    link(`r/${view.room}#finish`, 'button primary', t('finish.title')),
    button(t('finish.review'), () => write({ revealed: true })),
    link(`r/${view.room}`, 'button quiet', t('review.back')),
  );

/** @param {View} view */
function lateSolve(view) {
  const { unscored } = state.pad;
  const turn = guessesOf(view, view.you).length + unscored.length;
  const isFound = unscored.includes(otherSeat(view)?.secret ?? '');
  return isFound && h('p.turning', {}, t('finish.solved', { turn }));
}

/** @param {View} view */
function reactions(view) {
  const bubbles = sides(view).map((seat) => bubble(view, seat, sideName(view, seat)));
  return h('div.said', {}, bubbles);
}

/** @param {View} view */
function secrets(view) {
  if (isUnfinished(view)) return unfinished(view);
  const shown = (view.kind === 'solo' ? [1] : sides(view)).map((index) => {
    const secret = view.seats[index]?.secret;
    const theirs = t('secret.of', { name: nameOf(view, index) });
    const label = index === view.you ? t('secret.yours') : theirs;
    return secret && h('div.group', {}, h('h2', {}, label), tiles(secret));
  });
  if (!shown.some(Boolean)) return null;
  return h(
    'section.card',
    {},
    h('div.secrets', { class: view.rules.length > 5 && 'long' }, shown),
    lateSolve(view),
    verdictOn(view.room, 'commitment', () => revealed(view)),
  );
}

/** @param {View} view */
function series(view) {
  if (view.kind === 'solo' || view.seats.includes(null) || view.challenge) return null;
  const { wins, draws } = view.series;
  const [near, far] = sides(view);
  return h(
    'p.series',
    {},
    h('small', {}, t('series.title'), draws > 0 && ` · ${t('series.draws', { count: draws })}`),
    h('span', {}, sideName(view, near)),
    h('strong', {}, `${wins[near]} – ${wins[far]}`),
    h('span', {}, sideName(view, far)),
  );
}

/** @param {View} view */
export function end(view) {
  const outcome = outcomeOf(view);
  const played = view.guesses.length > 0;
  const turning = turningPoint(view);
  const happy = outcome === 'won' || outcome === 'puzzle_solved';
  const more = h(
    'div.buttons',
    {},
    played && link(`r/${view.room}#review`, 'button', icon('chart'), t('action.review')),
    played && button(t('share.share'), () => share(resultText(view)), { icon: 'share' }),
    reactButton(view),
  );
  return h(
    'main.end',
    { key: 'end', class: played ? 'played' : 'narrow' },
    h(
      'div.stack',
      {},
      banner(headline(view), happy, h('p', {}, reasonText(view)), series(view), reactions(view)),
      standInNews(view),
      secrets(view),
      rematch(view),
      turning && h('p.turning', {}, turning),
      more,
      view.kind === 'friend' && view.you !== null && rivalry(view),
      view.kind === 'friend' && view.you !== null && played && keepOffer(),
      link('', 'button quiet', t('action.home')),
    ),
    played && sheet(view),
  );
}
