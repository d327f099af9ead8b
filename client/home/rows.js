// A list of the player's games.

import { dayText } from '../days.js';
/** @import { RaceSummary } from '../net/protocol.js' */
/** @import { Listed } from '../state/store.js' */
import { describe } from '../duel/summary.js';
import { endingOf, gameName, menuIfLoaded } from '../games/menus.js';
import { language, t } from '../i18n.js';
import { send } from '../state/session.js';
import { confirm } from '../views/dialog.js';
import { h } from '../views/dom.js';
import { icon } from '../views/icons.js';
import { iconButton, link } from '../views/parts.js';
import { line, timeLeft } from '../views/words.js';
import { answers } from './offer.js';

/** To the server, a race against a bot is a party too. */
const TITLES = {
  party: 'races.race',
  stranger: 'mode.stranger',
  practice: 'races.practice',
  daily: 'races.daily',
};

/** @param {RaceSummary} race */
export function outcomeOf(race) {
  const { game, phase, place, placed = 1 } = race;
  if (phase !== 'finished') return t(phase === 'waiting' ? 'games.secrets' : 'phase.playing');
  if (!place) return t('phase.finished');
  if (placed > 1) return t('races.place', { place, count: placed });
  return endingOf(game, race);
}

/** @param {RaceSummary} race */
function describeRace(race) {
  const { kind, phase, round, daily, score, solved } = race;
  const menu = menuIfLoaded(race.game);
  const which = daily
    ? dayText(daily)
    : kind === 'party' && round > 1 && t('races.round', { round });
  const live = phase === 'playing' && ['party', 'stranger'].includes(kind);
  return {
    title: line(t(TITLES[kind]), which),
    facts: [
      gameName(race.game),
      menu?.terms(race.options),
      score && menu?.scoreText(score, solved),
      race.known_deal && t('races.known_deal'),
      race.hinted && t('review.skill.hinted'),
    ],
    status: outcomeOf(race),
    look: live ? 'mine' : solved && race.place === 1 ? 'won' : '',
    dismissible: phase === 'finished' || kind === 'practice',
  };
}

/** @param {Listed | RaceSummary} game */
function row(game) {
  const duel = 'game' in game ? null : game;
  const { title, facts, status, look, dismissible } =
    'game' in game ? describeRace(game) : describe(game);
  const over = game.phase === 'finished';
  // A round's bare address leads on to the latest one.
  const path = `r/${game.room}${over && game.kind === 'party' ? '#result' : ''}`;
  const date = new Date(game.created * 1000);
  const when = duel?.clockEnds
    ? timeLeft(duel.clockEnds)
    : date.toLocaleDateString(language, { month: 'short', day: 'numeric' });
  const name = h('strong', { dir: 'auto' }, title);
  const words = h(
    'span',
    {},
    name,
    h('small', {}, duel?.clockEnds ? line(when, ...facts) : line(...facts, when)),
  );
  const tag = h('span.tag', { class: duel?.your_move ? 'mine' : look }, status);
  const unfinished = duel?.challenge ? 'challenge.close.about' : 'dismiss.unfinished';
  const about = over ? 'dismiss.finished' : unfinished;
  const dismiss = () =>
    confirm('dismiss.title', about, 'dismiss.yes', () =>
      send({ type: 'dismiss', room: game.room }),
    );
  if (duel?.rematch_offered) {
    const offer = h('span', {}, h('span.spread', {}, name, tag), h('small', {}, line(...facts)));
    return h('li.offer', { key: game.room }, link(path, 'game', offer), answers(duel, title));
  }
  return h(
    'li',
    { key: game.room },
    link(path, 'game', words, tag, !dismissible && icon('next')),
    dismissible && iconButton('close', t('dismiss.label', { name: title }), dismiss),
  );
}

/** @param {(Listed | RaceSummary)[]} games */
export const rows = (games) => h('ul.games', {}, games.map(row));
