// The home screen's dialog for joining a room, or hosting a party.

import { offer } from '../device/arrival.js';
import { readToken } from '../device/link.js';
import { FIRST } from '../games/list.js';
import { t } from '../i18n.js';
import { go } from '../state/router.js';
import { state, update } from '../state/store.js';
import { readRoom } from '../typing.js';
import { h } from '../views/dom.js';
import { form, VERBATIM } from '../views/parts.js';
import { problemText } from '../views/words.js';
import { settingsOf } from './actions.js';
import { party } from './ways.js';

let typed = '';

function join() {
  const [isOwnLink, room] = [readToken(typed), readRoom(typed)];
  if (!isOwnLink && !room) return update({ refusal: { code: 'room_code' } });
  if (isOwnLink) offer({ link: typed });
  typed = '';
  go(isOwnLink ? '#me' : `r/${room}`);
}

function joinForm() {
  const input = h('input', {
    ...VERBATIM,
    value: typed,
    placeholder: t('home.join.example'),
    autocapitalize: 'characters',
    'aria-invalid': Boolean(state.refusal),
    oninput(event) {
      typed = event.currentTarget.value;
      update({ refusal: null });
    },
  });
  return form(
    'join',
    join,
    h('label.field', {}, t('home.join'), input),
    h('button.button', { type: 'submit' }, t('action.join')),
    h('p.refusal', { role: 'alert' }, state.refusal && problemText(state.refusal)),
  );
}

export const partyOrJoin = () =>
  h(
    'div.stack',
    {},
    joinForm(),
    h('div.host', {}, h('h3', {}, t('races.party')), h('p.muted', {}, t('races.party.about'))),
    settingsOf(party(FIRST), t('home.host')),
  );
