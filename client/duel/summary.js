// A duel's row in a list of games.

/** @import { Summary } from '../net/protocol.js' */
import { headStartText, outcomeOf, rulesName } from '../games/codes/words.js';
import { t } from '../i18n.js';
import { isWithPerson } from '../state/history.js';
import { state } from '../state/store.js';
import { botName, clockText } from '../views/words.js';

/** @param {Summary} game */
function opponentOf(game) {
  if (game.kind === 'solo') return t('races.practice');
  if (game.bot && !game.stand_in) return botName(game.bot);
  if (game.opponent_erased) return t('player.erased');
  const { unfinished = [], finished = [] } = state.history ?? {};
  const id = game.opponent_id;
  const isTwin = (/** @type {Summary} */ other) =>
    other.opponent === game.opponent && other.opponent_id && other.opponent_id !== id;
  const mark = id && [...unfinished, ...finished].some(isTwin) ? ` #${id.slice(0, 4)}` : '';
  return game.opponent ? game.opponent + mark : t('games.invite', { room: game.room });
}

/** @param {Summary} game */
function statusOf(game) {
  if (game.rematch_offered) return 'games.rematch';
  if (game.declined) return 'offer.declined.short';
  if (game.challenge && game.result) return 'games.unaccepted';
  if (game.challenge && game.you === 1) return 'games.challenge';
  const isUnjoined = game.kind === 'friend' && !game.opponent;
  if (isUnjoined && game.result?.reason === 'abandoned') return 'games.expired';
  if (game.result) return `result.${outcomeOf(game)}`;
  if (game.phase === 'playing') return game.your_move ? 'turn.yours' : 'games.their_turn';
  return game.your_move ? 'secret.title' : `games.${game.phase}`;
}

/** The terms that are on offer, or else the game's own. @param {Summary} game */
function termsOf(game) {
  const you = game.you ?? 0;
  const offer = game.rematch_offered ? game.proposal : undefined;
  const { rules, together, head_start = [0, 0] } = offer ?? game;
  return [
    rulesName(rules),
    offer?.turn_seconds && clockText(offer.turn_seconds),
    together && t('terms.together'),
    headStartText(head_start[you] - head_start[1 - you]),
    !game.rematch_offered && game.turns && t('count.guesses', { count: game.turns }),
  ];
}

/** @param {Summary} game */
export const describe = (game) => ({
  title: opponentOf(game),
  facts: [
    game.reaction &&
      !state.prefs.muted &&
      t('reaction.said', { text: t(`reaction.${game.reaction}`) }),
    ...termsOf(game),
    game.stand_in && t('games.stand_in'),
  ],
  status: t(statusOf(game)),
  look: game.result ? outcomeOf(game) : '',
  dismissible: !(game.phase === 'playing' && isWithPerson(game)),
});
