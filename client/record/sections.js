// The record's cards. One with nothing to show is left out.

import { practise } from '../games/codes/coach/missed.js';
import { headStartText, rulesName } from '../games/codes/words.js';
/** @import { Child } from '../views/dom.js' */
/** @import { Opponent, PlayerRecord } from '../net/protocol.js' */
import { gameName, menuIfLoaded } from '../games/menus.js';
import { language, t } from '../i18n.js';
import { LEVELS } from '../views/choices.js';
import { h } from '../views/dom.js';
import { button, card, dots, link } from '../views/parts.js';
import { botName, isolate, line, timeText } from '../views/words.js';
import { chart, dateText } from './chart.js';
import { nameAmong, playing, scoreOf } from './score.js';

/** @param {string} title @param {string} facts @param {...Child} figures */
const row = (title, facts, ...figures) =>
  h('li', {}, h('span', {}, h('strong', { dir: 'auto' }, title), h('small', {}, facts)), figures);

/** @param {string} key Of the title. @param {Child[]} rows @param {Child} [end] */
const list = (key, rows, end) => rows.length > 0 && card(t(key), h('ul.scores', {}, rows), end);

/** @param {{ hinted: boolean }} one @param {{ hinted: boolean }} other */
const hintedLast = (one, other) => Number(one.hinted) - Number(other.hinted);

/** @param {number} mean */
const meanText = (mean) =>
  mean.toLocaleString(language, { minimumFractionDigits: 2, maximumFractionDigits: 2 });

/** @param {Opponent[]} all @param {Child} more */
export function opponents(all, more) {
  const rows = all.map((it) => {
    const name = nameAmong(it, all);
    const facts = t('record.last_played', { date: dateText(it.created) });
    const label = t('record.play', { name: isolate(name) });
    const again = h('button.button', { ...playing(it), 'aria-label': label }, t('action.rematch'));
    return row(name, facts, scoreOf(it), again);
  });
  return list('record.opponents', rows, more);
}

/** @param {PlayerRecord} record */
export function bots(record) {
  const rows = [...record.bots]
    .sort((a, b) => hintedLast(a, b) || LEVELS.indexOf(a.level) - LEVELS.indexOf(b.level))
    .map((it) => {
      const facts = line(it.hinted && t('record.hinted'), headStartText(it.head_start ?? 0));
      return row(botName(it.level), facts, scoreOf(it));
    });
  return list('record.bots', rows);
}

/** @param {PlayerRecord} record */
export function guesses(record) {
  const rows = [...record.guesses].sort(hintedLast).map(({ rules, hinted, solved, ...it }) => {
    const facts = line(t('record.solved', { count: solved }), hinted && t('record.hinted'));
    const best = it.optimum && h('small', {}, t('record.optimum', { mean: meanText(it.optimum) }));
    const mean = h('span.wins', {}, h('strong', {}, meanText(it.mean)), best);
    return row(rulesName(rules), facts, mean);
  });
  return list('record.guesses', rows, h('p.muted', {}, t('record.guesses.about')));
}

/** @param {PlayerRecord} record */
export const skill = ({ skill, incomplete }) =>
  skill.length > 0 &&
  card(
    t('record.lost'),
    chart(skill),
    h('p.muted', {}, t('record.lost.about'), incomplete && dots()),
  );

/** So many of the latest make one set of puzzles. */
const MOST_MISSED = 10;

/** A row for each rule set, since the puzzles of a set share theirs. @param {PlayerRecord} record */
export function missed({ skill }) {
  const all = skill.flatMap((game) => game.missed ?? []).reverse();
  const rows = [...new Set(all.map((it) => JSON.stringify(it.rules)))].map((key) => {
    const alike = all.filter((it) => JSON.stringify(it.rules) === key).slice(0, MOST_MISSED);
    const [{ rules }, puzzles] = [alike[0], alike.map((it) => it.puzzle)];
    const start = button(t('record.missed.solve'), () => practise(rules, puzzles));
    return row(rulesName(rules), t('record.played', { count: alike.length }), start);
  });
  return list('record.missed', rows, h('p.muted', {}, t('record.missed.about')));
}

/** @param {PlayerRecord} record */
export function races(record) {
  const rows = record.races.map(({ game, options, played, won, best }) => {
    const menu = menuIfLoaded(game);
    const facts = line(
      menu?.terms(options),
      t('record.played', { count: played }),
      won && t('record.won', { count: won }),
    );
    const [first, second] = [
      best && menu?.scoreText(best.score ?? 0, best.solved),
      best?.solved && timeText(best.time_ms ?? 0),
      best &&
        !best.solved &&
        (menu?.ending?.(best.score ?? 0, false) ?? t('result.puzzle_unsolved')),
    ].filter(Boolean);
    const figures = [h('strong', {}, first), h('small', {}, second)];
    return row(gameName(game), facts, best && link(`r/${best.room}#result`, 'wins', ...figures));
  });
  return list('record.races', rows, h('p.muted', {}, t('record.races.about')));
}

/** @param {PlayerRecord} record */
export function streaks(record) {
  const rows = Object.entries(record.streaks)
    .filter(([, count]) => count > 0)
    .map(([game, count]) =>
      row(gameName(game), '', h('span.wins', {}, h('strong', {}, t('record.days', { count })))),
    );
  return list('record.streaks', rows);
}
