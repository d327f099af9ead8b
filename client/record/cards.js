// The player's own record, as cards on the page of their games.

/** @import { Problem } from '../net/protocol.js' */
/** @import { Opponent, PlayerRecord } from '../net/protocol.js' */
import { day } from '../days.js';
import { t } from '../i18n.js';
import { on, onOnline, onRefusal, post } from '../state/session.js';
import { state, update } from '../state/store.js';
import { h } from '../views/dom.js';
import { part } from '../views/lazy.js';
import { button, dots } from '../views/parts.js';
import { problemText } from '../views/words.js';
import * as sections from './sections.js';

/** So that the other cards are not far down. */
const FIRST_SHOWN = 5;

/** @type {PlayerRecord | undefined} */
let record;
/** @type {Map<string, Opponent>} From every page of them so far. */
let opponents = new Map();
/** @type {Problem | undefined} */
let problem;
let [offset, showsAll, wantsSkill] = [0, false, false];

const isShown = () => !state.route.room && ['games', 'record'].includes(state.route.hash);

function ask() {
  problem = undefined;
  post({ type: 'record', date: day(), offset, skill: wantsSkill, id: 'record' });
  update();
}

on('record', (answer) => {
  if (answer.room || !isShown()) return;
  // Reviews take the solver's time, so they are asked for once the rest is on the screen.
  const goesOn = answer.incomplete || !wantsSkill;
  record = { ...answer, skill: answer.skill.length ? answer.skill : (record?.skill ?? []) };
  for (const opponent of answer.opponents) opponents.set(opponent.opponent_id, opponent);
  wantsSkill = true;
  if (goesOn) ask();
  else update();
});
onRefusal('record', (refusal) => {
  problem = refusal;
  update();
});
onOnline(() => isShown() && ask());

export function fetchRecord() {
  [record, opponents, offset, showsAll, wantsSkill] = [undefined, new Map(), 0, false, false];
  ask();
}

/** @param {PlayerRecord} record */
function people({ next_offset }) {
  const all = [...opponents.values()];
  const showMore = () => {
    if (showsAll && next_offset) {
      offset = next_offset;
      ask();
    }
    showsAll = true;
    update();
  };
  const hasMore = showsAll ? Boolean(next_offset) : all.length > FIRST_SHOWN;
  const more = hasMore && button(t('record.more'), showMore);
  return sections.opponents(showsAll ? all : all.slice(0, FIRST_SHOWN), more);
}

export function recordCards() {
  const { skill, missed, guesses, bots, streaks, races } = sections;
  const known = record;
  const cards = known ? [skill, missed, guesses, bots, streaks, races].map((it) => it(known)) : [];
  // The address #record leads to this part of the page.
  /** @param {HTMLElement} section */
  const mounted = (section) =>
    state.route.hash === 'record' && requestAnimationFrame(() => section.scrollIntoView());
  return h(
    'section.stack',
    { key: Boolean(record), mounted },
    h('div.group', {}, h('h2.part', {}, t('record.title')), h('p.muted', {}, t('record.about'))),
    problem && part(problemText(problem), button(t('action.retry'), ask)),
    !record && !problem && part(t('link.loading'), dots()),
    record && people(record),
    record && !opponents.size && !cards.some(Boolean) && h('p.callout', {}, t('record.empty')),
    cards,
  );
}
