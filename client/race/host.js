// The controls that only a party's host has.

/** @import { Race } from '../net/protocol.js' */
/** @import { Racer } from './lanes.js' */
import { t } from '../i18n.js';
import { busy } from '../state/outbox.js';
import { setUp, setupOf } from '../state/setups.js';
import { chips, LEVELS, named } from '../views/choices.js';
import { closeDialog, confirm, openDialog } from '../views/dialog.js';
import { h } from '../views/dom.js';
import { lazy, part } from '../views/lazy.js';
import { button, iconButton } from '../views/parts.js';
import { isParty, seated } from './lanes.js';
import { addBot, finish, lock, nextRound, remove, renameLane, start } from './requests.js';

/** @param {Race} race */
export const hosts = (race) => race.host && race.kind === 'party';

const roundForm = lazy(async () => (await import('./next-round.js')).roundForm, part);

/** @param {Racer} lane */
function measures({ number, label: name, bot, ghost }) {
  /** @param {string} key @param {(lane: number) => void} act */
  const measure = (key, act) => {
    const take = () => {
      closeDialog();
      act(number);
    };
    return h('div.group', {}, h('p', {}, t(`${key}.about`, { name })), button(t(key), take));
  };
  const renaming = !bot && !ghost && measure('race.rename', renameLane);
  return h('div.stack', {}, renaming, measure('race.remove', remove));
}

/** @param {Race} race @param {Racer} lane */
export function laneButton(race, lane) {
  if (!hosts(race) || !isParty(race) || lane.mine || lane.erased) return null;
  const open = () => openDialog('race.measures', () => measures(lane));
  return iconButton('close', t('race.measures.label', { name: lane.label }), open);
}

/** @param {Race} race */
export const dropButton = ({ you }) =>
  you !== null && button(t('race.drop_lane'), () => remove(you), busy('remove'));

/** @param {Race} race */
export const startButton = (race) =>
  button(t('race.start'), start, {
    class: (seated(race) > 0 || race.homework) && 'primary',
    ...busy('start'),
  });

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
  button(t('race.next'), () => nextRound(race), { class: 'primary', ...busy('rematch') }),
  isParty(race) && button(t('race.choose'), () => openDialog('race.next', () => roundForm(race))),
];
