// The home screen's row of the people whom the player has played, the latest first.

/** @import { Opponent } from '../net/protocol.js' */
import { day } from '../days.js';
import { t } from '../i18n.js';
import { on, onOnline, onRefusal, post } from '../state/session.js';
import { update } from '../state/store.js';
import { h } from '../views/dom.js';
import { icon } from '../views/icons.js';
import { spoken } from '../views/parts.js';
import { isolate } from '../views/words.js';
import { nameAmong, playing, scoreOf } from './score.js';

const SHOWN = 8;

/** @type {Opponent[]} */
let people = [];

const isShown = () => Boolean(document.querySelector('.friends'));
const ask = () => post({ type: 'record', date: day(), id: 'friends' });

on('record', ({ room, opponents, incomplete }) => {
  if (room || !isShown()) return;
  people = opponents.slice(0, SHOWN);
  if (incomplete) ask();
  update();
});
on('history_changed', ({ game }) => game?.opponent_id && game.result && isShown() && ask());
onOnline(() => isShown() && ask());
// The screen stands without them.
onRefusal('friends', () => {});

/** @param {Opponent} person */
function friend(person) {
  const name = nameAmong(person, people);
  return h(
    'li',
    { key: person.opponent_id },
    h(
      'button.friend',
      playing(person),
      spoken(t('record.play', { name: isolate(name) })),
      h('strong', { dir: 'auto', 'aria-hidden': true }, name),
      scoreOf(person),
      icon('play'),
    ),
  );
}

export const friends = () =>
  h(
    'section.friends',
    { hidden: !people.length, mounted: ask },
    h('h2', {}, t('record.friends')),
    h('ul.sideways', {}, people.map(friend)),
  );
