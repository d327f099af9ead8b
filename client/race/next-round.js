// The form in which a host chooses the next round.

/** @import { Race } from '../net/protocol.js' */
import { GAMES } from '../games/list.js';
import { gameName, menuIfLoaded } from '../games/menus.js';
import { roundFields } from '../home/race-setup.js';
import { roundOf } from '../home/round.js';
import { t } from '../i18n.js';
import { busy } from '../state/outbox.js';
import { update } from '../state/store.js';
import { chips } from '../views/choices.js';
import { h } from '../views/dom.js';
import { button, dots } from '../views/parts.js';
import { nextRound } from './requests.js';

/** @type {Map<string, string>} The game that is picked, by the room of the round before. */
const picked = new Map();

/** It stays open until the round does, so that a puzzle that is refused can be mended. @param {Race} race */
export function roundForm(race) {
  const game = picked.get(race.room) ?? race.game;
  /** @type {[string, string][]} */
  const games = Object.keys(GAMES).map((name) => [name, gameName(name)]);
  const open = () => nextRound(race, roundOf(game));
  return h(
    'div.stack',
    {},
    chips(t('race.game'), games, game, (name) => picked.set(race.room, name) && update()),
    menuIfLoaded(game)
      ? [
          roundFields(game),
          button(t('race.open_round'), open, { class: 'primary pinned', ...busy('rematch') }),
        ]
      : dots(),
  );
}
