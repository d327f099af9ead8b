// A finished race.

/** @import { Race } from '../net/protocol.js' */
/** @import { Racer } from './lanes.js' */
import { endingOf, gameName, menuOf } from '../games/menus.js';
import { t } from '../i18n.js';
import { busy } from '../state/outbox.js';
import { go } from '../state/router.js';
import { banner } from '../views/banner.js';
import { dare, playAgain } from '../views/dare.js';
import { openDialog } from '../views/dialog.js';
import { h } from '../views/dom.js';
import { icon } from '../views/icons.js';
import { button, card, heading, link, notice } from '../views/parts.js';
import { roomLink, share } from '../views/share.js';
import { line } from '../views/words.js';
import { summary } from './daily/summary.js';
import { verdict } from './fairness.js';
import { gameOf } from './game.js';
import { hosts, roundButtons } from './host.js';
import { byPoints, hasEarnedPlace, isAlone, isParty, racers, ranked } from './lanes.js';
import { latestLink, nextRoundForm } from './latecomer.js';
import { projectorLink } from './lobby.js';
import { nextRound } from './requests.js';
import { podium, points, standings } from './standings.js';
import { tableButton } from './table.js';
import { dealText, resultOf, termsOf, titleOf } from './words.js';

const home = () => link('', 'button quiet', t('action.home'));

/** Those in first place, unless nobody did better than anybody. @param {Race} race */
const winners = (race) =>
  racers(race).filter((lane) => lane.place === 1 && hasEarnedPlace(race, lane));

/** How it ended, for anyone. @param {Race} race */
export function outcome(race) {
  const best = winners(race);
  if (best.length === 1) return t('result.winner', { name: best[0].label });
  return t(best.length ? 'result.draw' : 'result.no_winner');
}

/** @param {Race} race */
function headline(race) {
  const all = ranked(race);
  const mine = all.find((lane) => lane.mine);
  if (!mine) return outcome(race);
  if (all.length === 1 || !mine.place || !winners(race).length) return endingOf(race.game, mine);
  if (mine.place === 1 && winners(race).length === 1) return t('result.won');
  return t('races.place', { place: mine.place, count: all.length });
}

/** The reader's result, and a link that lets another try the same puzzle. @param {Race} race @param {Racer} lane */
function resultText(race, lane) {
  const { game, room, daily, options, kind } = race;
  const count = racers(race).length;
  const own = roomLink(room) + (kind === 'party' ? `#result/${lane.number}` : '');
  return [
    line(
      'bullpen',
      gameName(game),
      daily ? `${t('races.daily')} ${daily}` : menuOf(game).terms(options),
    ),
    line(
      count > 1 && lane.place && t('races.place', { place: lane.place, count }),
      endingOf(game, lane),
      resultOf(race, lane),
    ),
    ...gameOf(race).grid(options, lane, race.solution),
    daily ? new URL(`../${new URL(own).search}#daily/${game}/${daily}`, own).href : own,
  ].join('\n');
}

/** @param {Race} race */
function onwards(race) {
  if (race.kind === 'party' && race.rematch_room) return latestLink(race);
  if (hosts(race)) return h('div.buttons', {}, roundButtons(race));
  if (isParty(race) && race.you === null) return nextRoundForm(race);
  if (race.kind === 'party') return !race.removed && h('p.news', {}, t('race.next.wait'));
  if (race.you === null || race.daily) return null;
  const look = { icon: /** @type {const} */ ('again'), class: 'primary', ...busy('rematch') };
  if (!isAlone(race)) return button(t('race.another'), () => go(`#race/${race.game}`), look);
  const { rematch_room: next } = race;
  return button(t('rematch.puzzle'), () => (next ? go(`r/${next}`) : nextRound(race)), look);
}

/** The player's board beside another's. @param {Race} race @param {Racer} [other] */
function beside(race, other) {
  const mine = racers(race).find((lane) => lane.mine && lane.number !== other?.number);
  /** @param {Racer} lane */
  const titled = (lane) => (lane.mine ? { ...lane, label: t('player.you') } : lane);
  return gameOf(race).boards(
    race.options,
    [mine ?? [], other ?? []].flat().map(titled),
    race.solution,
  );
}

/** @param {Race} race */
export function results(race) {
  const game = gameOf(race);
  const all = ranked(race);
  const mine = all.find((lane) => lane.mine);
  const rival = all.find((lane) => lane.ghost) ?? all.find((lane) => !lane.mine);
  const happy = all.length > 1 ? winners(race).some((lane) => lane.mine) : mine?.solved;
  const more = mine?.moves && [
    game.review && link(`r/${race.room}#review`, 'button', icon('chart'), t('action.review')),
    button(t('share.share'), () => share(resultText(race, mine)), {
      icon: 'share',
      class: race.daily && 'primary',
    }),
  ];
  /** @param {Racer} lane */
  const compare = (lane) =>
    openDialog('race.boards', () => h('div.compared', {}, beside(race, lane)));
  return h(
    'main.end.played',
    { key: 'results' },
    h(
      'div.stack',
      {},
      banner(
        headline(race),
        happy,
        h('p', {}, line(titleOf(race), mine && resultOf(race, mine), dealText(race))),
      ),
      game.decider?.(race, all),
      all.length > 2 && podium(race),
      onwards(race),
      more ? h('div.buttons', {}, more) : null,
      race.daily && summary(race),
      game.answer && h('section.card', {}, game.answer(race), verdict(race)),
      game.panel?.(race),
      all.some((lane) => lane.moves) && beside(race, rival),
    ),
    h(
      'div.stack',
      {},
      all.length > 1 && card(t('race.results'), standings(race, compare)),
      race.kind === 'party' &&
        race.round > 1 &&
        card(t('race.total', { round: race.round }), points(race, byPoints(race))),
      isParty(race) && tableButton(race),
      isParty(race) && !race.rematch_room && (race.host || !mine) && projectorLink(race),
      !race.daily && button(t('race.again'), () => playAgain(race.room), { icon: 'again' }),
      link(`#game/${race.game}`, 'button', t('race.other_ways', { game: gameName(race.game) })),
      home(),
    ),
  );
}

/**
 * For someone who was not there, and may want to try it first.
 * @param {Race} race
 * @param {string} [sender] The lane that their link names. Without one the best is the run to beat.
 */
export function shared(race, sender) {
  const runs = ranked(race).filter((lane) => !lane.bot && !lane.ghost && lane.moves);
  const best = runs.find((lane) => String(lane.number) === sender) ?? runs[0];
  const result = best && line(!best.solved && endingOf(race.game, best), resultOf(race, best));
  const run = best && t('dare.result', { name: best.label, result });
  return dare(race.room, termsOf({ ...race, seconds: null }), run, best?.number);
}

/** @param {Race} race @param {number} lane */
export const review = (race, lane) =>
  h(
    'main.stack.narrow',
    { key: 'review' },
    h(
      'div.lead',
      {},
      heading(t('review.title')),
      h('p.muted', {}, line(titleOf(race), termsOf(race))),
    ),
    link(`r/${race.room}${race.rematch_room ? '#result' : ''}`, 'button', t('review.back')),
    gameOf(race).review?.(race, lane, t('player.you')),
  );

/** A party whose later round was closed before play can still go on. @param {Race} race */
export const closed = (race) =>
  notice(
    t('reason.closed'),
    ...(isParty(race) && race.round > 1 ? [onwards(race), tableButton(race)] : []),
    home(),
  );
