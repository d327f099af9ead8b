// The player's own record.

/** @import { Problem } from '../net/protocol.js' */
/** @import { Opponent, PlayerRecord } from '../net/protocol.js' */
import { day } from '../days.js';
import { t } from '../i18n.js';
import { on, onOnline, onRefusal, post } from '../state/session.js';
import { state, update } from '../state/store.js';
import { h } from '../views/dom.js';
import { part } from '../views/lazy.js';
import { button, dots, heading, link } from '../views/parts.js';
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

const isShown = () => !state.route.room && state.route.hash === 'record';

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

export function opened() {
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

export function draw() {
  const { skill, guesses, bots, streaks, races } = sections;
  const known = record;
  const cards = known ? [people, skill, guesses, bots, streaks, races].map((it) => it(known)) : [];
  return h(
    'main.stack.narrow',
    { key: 'record' },
    h('div.group', {}, heading(t('record.title')), h('p.muted', {}, t('record.about'))),
    problem && part(problemText(problem), button(t('action.retry'), ask)),
    !record && !problem && part(t('link.loading'), dots()),
    record && !cards.some(Boolean) && h('p.callout', {}, t('record.empty')),
    cards,
    link('', 'button quiet', t('action.home')),
  );
}
