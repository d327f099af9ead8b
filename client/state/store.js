/** @import { Advice, History, Problem, Rules, View, Welcome } from '../net/protocol.js' */
import { PRESETS } from '../rules.js';
import { load, save } from './storage.js';

const DEFAULT_PREFS = {
  name: '',
  /** Empty to follow the browser. */
  language: '',
  notation: 'ab',
  theme: 'auto',
  hideSecret: false,
  /** @type {Rules | null} Null for the server's own. */
  rules: null,
  level: 'medium',
  /** Seconds a guess; 0 for no clock. */
  clock: 0,
  first: 'random',
  equalTurns: true,
};

/** What the player has written in one room, kept over a reload. */
export const BLANK_PAD = {
  draft: '',
  /** @type {Record<string, 'out' | 'in' | undefined>} */
  notes: {},
  /** @type {{ code: string, turn: number } | null} Sent but unconfirmed. Turn 0 is the secret. */
  pending: null,
  /** @type {string[] | null} Each seat's, as shown when play began. */
  commitments: null,
};

/** What is forgotten on leaving a screen. Times are in milliseconds since 1970. */
export const BLANK_SCREEN = {
  /** @type {View | null} */
  view: null,
  /** @type {Problem | null} Why the room cannot be shown. */
  failure: null,
  /** @type {Problem | null} Why the last input was refused. */
  refusal: null,
  /** @type {Advice | null} */
  hint: null,
  /** @type {number | null} */
  clockEnds: null,
  /** @type {number | null} */
  graceEnds: null,
  /** Whether symbols go to the notes and not to the draft. */
  marking: false,
  /** @type {'settings' | 'help' | 'resign' | null} */
  dialog: null,
  pad: BLANK_PAD,
};

/** Everything that the views draw. Change it only through `update`. */
export const state = {
  ...BLANK_SCREEN,
  route: { room: '', hash: '' },
  /** @type {'connecting' | 'online' | 'reconnecting'} */
  link: 'connecting',
  /** @type {Welcome | null} */
  welcome: null,
  /** @type {History | null} */
  history: null,
  /** @type {Problem | string | null} A passing message: a refusal, or the key of a text. */
  toast: null,
  prefs: { ...DEFAULT_PREFS, ...load('prefs', {}) },
};

let draw = () => {};
let drawing = false;
let toastTimer = 0;

/** @param {() => void} listener Called once after each batch of updates. */
export function subscribe(listener) {
  draw = listener;
  update();
}

/** @param {Partial<typeof state>} [changes] */
export function update(changes) {
  Object.assign(state, changes);
  if (drawing) return;
  drawing = true;
  queueMicrotask(() => {
    drawing = false;
    draw();
  });
}

/** @param {Partial<typeof DEFAULT_PREFS>} changes */
export function prefer(changes) {
  update({ prefs: { ...state.prefs, ...changes } });
  save('prefs', { ...load('prefs', {}), ...changes });
}

/** @param {Problem | string} toast */
export function notify(toast) {
  update({ toast });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => update({ toast: null }), 3500);
}

/** The rules of the next game. */
export const chosenRules = () => state.prefs.rules ?? state.welcome?.rules ?? PRESETS.classic;
