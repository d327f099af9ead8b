// A party's results, by player and round.

/** @import { Problem, Race, RoundResult } from '../net/protocol.js' */
import { gameName } from '../games/menus.js';
import { t } from '../i18n.js';
import { address, ask } from '../net/http.js';
import { update } from '../state/store.js';
import { openDialog } from '../views/dialog.js';
import { h } from '../views/dom.js';
import { part } from '../views/lazy.js';
import { button, dots } from '../views/parts.js';
import { problemText } from '../views/words.js';
import { labelled } from './lanes.js';

/** @param {RoundResult[]} rows In the order of the rounds. @param {string} path */
function table(rows, path) {
  const games = [...new Map(rows.map(({ round, game }) => [round, game]))];
  const latest = [...new Map(rows.map((row) => [row.entrant, row])).values()];
  latest.sort((a, b) => a.entrant - b.entrant);
  const players = labelled(latest);
  players.sort((a, b) => b.points - a.points);
  /** @param {RoundResult} player @param {number} round */
  const cell = ({ entrant }, round) => {
    const row = rows.find((it) => it.entrant === entrant && it.round === round);
    return h('td', {}, row?.moves || row?.round_points ? row.round_points : '–');
  };
  const line = (/** @type {(typeof players)[0]} */ player) =>
    h(
      'tr',
      {},
      h('th', { scope: 'row' }, player.label),
      h('td', {}, player.points),
      games.map(([round]) => cell(player, round)),
    );
  const columns = [
    t('race.table.player'),
    t('race.table.total'),
    ...games.map(([round, game]) => [t('races.round', { round }), h('small', {}, gameName(game))]),
  ];
  const head = h(
    'tr',
    {},
    columns.map((title) => h('th', { scope: 'col' }, title)),
  );
  return h(
    'div.stack',
    {},
    h('a.button', { href: address(`${path}.csv`), download: true }, t('race.table.csv')),
    h('p.muted', {}, t('race.table.about')),
    h(
      'div.rounds',
      { tabindex: 0, role: 'group', 'aria-label': t('race.table') },
      h('table', {}, h('thead', {}, head), h('tbody', {}, players.map(line))),
    ),
  );
}

/** @param {string} room */
async function openTable(room) {
  const path = `api/races/${room}/results`;
  /** @type {{ answer?: { rows: RoundResult[] }, problem?: Problem }} */
  let reply = {};
  openDialog('race.table', () => {
    const { answer, problem } = reply;
    if (!problem) return answer ? table(answer.rows, path) : dots();
    return part(
      problemText(problem),
      button(t('action.retry'), () => openTable(room)),
    );
  });
  reply = await ask(path);
  update();
}

/** @param {Race} race A finished round. */
export const tableButton = (race) =>
  button(t('race.table'), () => openTable(race.room), { icon: 'list' });
