// A day's puzzle before it is begun, at #daily/GAME/DATE, and the days before. Without a date it is
// today's.

import { day, dayText, isDay } from '../../days.js';
import { FIRST, gameOrFirst, isGame } from '../../games/list.js';
import { endingOf, gameName } from '../../games/menus.js';
import { t } from '../../i18n.js';
import { attemptAt, refresh } from '../../state/history.js';
import { openRoom } from '../../state/place.js';
import { go } from '../../state/router.js';
import { state } from '../../state/store.js';
import { h } from '../../views/dom.js';
import { icon } from '../../views/icons.js';
import { button, card, link, notice, spoken } from '../../views/parts.js';
import { line } from '../../views/words.js';
import { isEndless } from '../game.js';
import { primer } from '../help.js';

const DAYS_SHOWN = 15;

export const opened = refresh;

/** @param {string} game @param {string} shown */
function calendar(game, shown) {
  const cell = (/** @type {string} */ date) => {
    const { phase, solved, score } = attemptAt(game, date) ?? {};
    const result = endingOf(game, { solved, score });
    const sign = icon(solved || isEndless({ game }) ? 'check' : 'resign');
    const mark = phase === 'finished' ? [sign, spoken(result)] : [];
    const classes = `day ${date === shown ? 'own' : ''} ${solved ? 'through' : ''}`;
    return h('li', {}, link(`#daily/${game}/${date}`, classes, dayText(date), ...mark));
  };
  const days = Array.from({ length: DAYS_SHOWN }, (_, ago) => cell(day(-ago)));
  /** @param {string} date */
  const choose = (date) => isDay(date) && go(`#daily/${game}/${date}`, true);
  const any = h('input', {
    type: 'date',
    min: '2000-01-01',
    max: day(),
    onchange: (event) => choose(event.currentTarget.value),
  });
  return card(
    t('races.past_days'),
    h('ul.days', {}, days),
    h('label.field', {}, t('daily.other'), any),
  );
}

/**
 * Only the button begins the attempt, since there is one and it is timed.
 * @param {string} game
 * @param {string} date
 */
export function offer(game, date) {
  const phase = attemptAt(game, date)?.phase;
  const label = !phase ? 'daily.play' : phase === 'finished' ? 'review.back' : 'home.unfinished';
  const open = () => openRoom('daily', () => ({ type: 'daily', game, date }));
  return notice(
    t('races.daily'),
    h('p', {}, h('strong', {}, line(gameName(game), dayText(date)))),
    h('p.muted', {}, t(date < day() ? 'daily.past' : date > day() ? 'daily.ahead' : 'daily.how')),
    button(t(label), open, { class: 'primary', 'aria-busy': Boolean(state.starting) }),
    date > day() && link(`#daily/${game}`, 'button', t('daily.today')),
    calendar(game, date),
    card(t('how.title'), primer(game, 'daily')),
  );
}

export const help = () => primer(gameOrFirst(state.route.hash.split('/')[1]), 'daily');

export function draw() {
  // A chat app may drag the end of a sentence into the link.
  const [, game = FIRST, typed] = state.route.hash.split('/');
  const date = typed?.slice(0, 10) || day();
  if (isGame(game) && isDay(date)) return offer(game, date);
  return notice(t('daily.unknown'), link('#daily', 'button primary', t('daily.today')));
}
