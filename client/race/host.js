// The controls that only a party's host has.

/** @import { Race } from '../net/protocol.js' */
/** @import { Racer } from './lanes.js' */
import { t } from '../i18n.js';
import { busy } from '../state/outbox.js';
import { setUp, setupOf } from '../state/setups.js';
import { chips, LEVELS, named } from '../views/choices.js';
import { closeDialog, confirm, openDialog } from '../views/dialog.js';
import { h } from '../views/dom.js';
import { button, iconButton } from '../views/parts.js';
import { isParty, seated } from './lanes.js';
import { addBot, finish, lock, nextRound, remove, start } from './requests.js';

/** @param {Race} race */
export const hosts = (race) => race.host && race.kind === 'party';

/** @param {Racer} lane */
const confirmRemoval = ({ number, label }) =>
  confirm('race.remove', 'race.remove.about', 'dismiss.yes', () => remove(number), { name: label });

/** @param {Race} race @param {Racer} lane */
export function removeButton(race, lane) {
  if (!hosts(race) || !isParty(race) || lane.mine) return null;
  const label = t('race.remove.label', { name: lane.label });
  return iconButton('close', label, () => confirmRemoval(lane));
}

/** @param {Race} race */
export const startButton = (race) =>
  button(t('race.start'), start, { class: seated(race) > 0 && 'primary', ...busy('start') });

/** @param {Race} race */
export const lockButton = ({ locked }) =>
  button(t(locked ? 'race.unlock' : 'race.lock'), () => lock(!locked), {
    icon: 'solo',
    ...busy('lock'),
  });

export const endButton = () =>
  button(
    t('race.end'),
    () => confirm('race.end', 'race.end.about', 'race.end.yes', finish),
    busy('finish'),
  );

/** @param {Race} race */
export function botButton(race) {
  const action = `party-${race.game}`;
  const add = () => {
    closeDialog();
    addBot(setupOf(action).level);
  };
  const levels = () => named('level', LEVELS);
  const form = () =>
    h(
      'div.stack',
      {},
      chips(t('setup.level'), levels(), setupOf(action).level, (level) => setUp(action, { level })),
      button(t('race.add'), add, { class: 'primary' }),
    );
  const open = () => openDialog('action.add_bot', form);
  return seated(race) < race.seats && button(t('action.add_bot'), open, { icon: 'bot' });
}

/** @param {Race} race A finished round. */
export const roundButtons = (race) => [
  button(t('race.next'), () => nextRound(race, true), { class: 'primary', ...busy('rematch') }),
  isParty(race) && button(t('race.to_lobby'), () => nextRound(race, false)),
];
