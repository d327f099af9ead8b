// The parts that other screens show of the record.

import { withTexts } from '../i18n.js';
import { h } from '../views/dom.js';
import { lazy, withStyles } from '../views/lazy.js';

/** @template Module @param {Promise<Module>} module */
const dressed = (module) => withTexts(withStyles(module, 'record/record'), 'record');

const nothing = () => h('div', { hidden: true });

export const challenged = lazy(async () => (await dressed(import('./duel.js'))).challenged);
export const rivalry = lazy(async () => (await dressed(import('./duel.js'))).rivalry, nothing);
export const friends = lazy(async () => (await dressed(import('./friends.js'))).friends, nothing);
