// Asks the server about a player, over a connection of its own where that is not the page's player.

import { t } from '../i18n.js';
import { connect } from '../kit/bullpen.js';
import { address, ask } from '../net/http.js';

/**
 * @typedef {{ room: string, you: number | null, game?: string }} Place
 * @typedef {object} Player
 * @property {string} token
 * @property {boolean} hasGames
 * @property {string} name What they were called in their latest game.
 * @property {boolean} isNamed Whether they chose that name.
 */

const PATIENCE_MS = 15_000;

/** A seat or a lane, as anyone may see it. @param {Place} place */
async function placeOf({ room, you, game }) {
  /** @type {{ answer?: Record<string, ({ name: string, erased?: boolean } | null)[]> }} */
  const { answer } = await ask(`api/${game ? 'races' : 'games'}/${room}`);
  return answer?.[game ? 'lanes' : 'seats'][you ?? 0];
}

/**
 * Whether a seat that the player had was erased with them, and not by a party's host.
 * @param {string | undefined} token
 * @param {Place} seat
 */
export async function wasForgotten(token, seat) {
  if (!(await placeOf(seat))?.erased) return false;
  const other = await connect(address(''), { token });
  const { state } = await other.watch(seat.room).finally(() => other.close());
  return state.you === null && !('removed' in state);
}

/**
 * The player's name in their latest game, unless it was a default one.
 * @param {(Place & { created: number })[]} games
 * @param {string} given Their default name, which ends in the same number in every language.
 */
export async function chosenName(games, given) {
  const [latest] = games.filter(({ you }) => you !== null).sort((a, b) => b.created - a.created);
  const place = latest && (await placeOf(latest));
  if (!place || place.erased || place.name.endsWith(given.slice(given.lastIndexOf(' ')))) return '';
  return place.name;
}

/**
 * Null for a token that the server refuses. It fails if the server cannot tell.
 * @param {string} token
 * @returns {Promise<Player | null>}
 */
export async function probe(token) {
  const other = await connect(address(''), { token, name_prefix: t('player.prefix') }).catch(
    (error) => (error.code === 'invalid_token' ? null : Promise.reject(error)),
  );
  if (!other) return null;
  const given = other.welcome?.player.name ?? '';
  setTimeout(() => other.close(), PATIENCE_MS);
  const lists = await other.ask({ type: 'history' }).finally(() => other.close());
  const games = [...lists.unfinished, ...lists.finished, ...(lists.races ?? [])];
  const name = await chosenName(games, given);
  return { token, hasGames: games.length > 0, name: name || given, isNamed: Boolean(name) };
}
