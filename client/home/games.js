// Every game of the player's, and their record.

import { t } from '../i18n.js';
import { fetchRecord, recordCards } from '../record/cards.js';
import { listOf, refresh, showMore, waiting } from '../state/history.js';
import { state, update } from '../state/store.js';
import { h } from '../views/dom.js';
import { loading } from '../views/lazy.js';
import { button, card, heading, link } from '../views/parts.js';
import { rows } from './rows.js';

/** How many past games are shown at first, so that the record is not far down. */
const LATEST = 5;

let showsOlder = false;

export function opened() {
  showsOlder = false;
  refresh();
  fetchRecord();
}

/** @param {'unfinished' | 'finished'} list */
function section(list) {
  const games = listOf(list);
  const isCut = list === 'finished' && !showsOlder && games.length > LATEST;
  /** @type {Parameters<typeof showMore>[0][]} */
  const sources = list === 'finished' ? [list, 'races'] : [list];
  const longer = sources.filter((source) => state.history?.more[source]);
  const showOlder = () => {
    if (list === 'finished') showsOlder = true;
    if (isCut) update();
    else longer.forEach(showMore);
  };
  const more = (isCut || longer.length > 0) && button(t('home.older'), showOlder);
  const shown = isCut ? games.slice(0, LATEST) : games;
  return (games.length > 0 || more) && card(t(`home.${list}`), rows(shown), more);
}

export function draw() {
  if (!state.history) return loading();
  const sections = [
    waiting().length > 0 && card(t('home.waiting'), rows(waiting())),
    section('unfinished'),
    section('finished'),
  ];
  return h(
    'main.stack.narrow',
    { key: 'games' },
    heading(t('home.games')),
    sections,
    !sections.some(Boolean) && h('p.muted', {}, t('home.no_games')),
    recordCards(),
    link('', 'button quiet', t('action.home')),
  );
}
