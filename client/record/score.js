// A score against someone, and the way to add to it.

/** @import { Opponent, Score } from '../net/protocol.js' */
import { t } from '../i18n.js';
import { openRoom } from '../state/place.js';
import { go } from '../state/router.js';
import { state } from '../state/store.js';
import { h } from '../views/dom.js';
import { spoken } from '../views/parts.js';

/** The reader's wins come first. @param {Score} score */
export const scoreOf = ({ won, lost, drawn }) =>
  h(
    'span.wins',
    {},
    h('strong', { 'aria-hidden': true }, `${won} – ${lost}`),
    drawn > 0 && h('small', { 'aria-hidden': true }, t('series.draws', { count: drawn })),
    spoken(t('record.score', { won, lost, drawn })),
  );

/** Two of one name are told apart. @param {Opponent} person @param {Opponent[]} all */
export const nameAmong = ({ name, opponent_id }, all) =>
  all.filter((other) => other.name === name).length > 1
    ? `${name} #${opponent_id.slice(0, 4)}`
    : name;

/**
 * The props of a button that plays a person again: in the game or the offer that the two already
 * have, or else by a challenge.
 * @param {Opponent} person
 */
export function playing({ opponent_id, room }) {
  const action = `challenge-${room}`;
  const onclick = () => {
    const { unfinished = [], finished = [] } = state.history ?? {};
    const open = [...unfinished, ...finished.filter((game) => game.rematch_offered)];
    const game = open.find((game) => game.opponent_id === opponent_id);
    if (game) go(`r/${game.room}`);
    else openRoom(action, () => ({ type: 'challenge', room }));
  };
  return { type: 'button', onclick, 'aria-busy': state.starting === action };
}
