/** @import { Hint, Problem, Rules, Summary, View, Welcome } from '../net/protocol.js' */
/** @import { Race, RaceHint, RaceSummary } from '../net/protocol.js' */
/** @import { Duel, RaceRoom, Room } from '../kit/index.js' */
/** @import { Child } from '../views/dom.js' */
/** @import { Screen } from './screen.js' */
import { load, save } from './storage.js';

/**
 * @typedef {Summary & { clockEnds?: number | null }} Listed
 * @typedef {{ unfinished: Listed[], finished: Listed[], races: RaceSummary[],
 *   more: Record<string, boolean> }} Lists
 * @typedef {{ title: string, body: () => Child }} Dialog
 */

const DEFAULT_PREFS = {
  name: '',
  /** Empty to follow the browser. */
  language: '',
  /** Empty for the language's usual one. */
  notation: '',
  theme: 'auto',
  hideSecret: false,
  sound: true,
  vibration: true,
  push: false,
  /** Whether other people's reactions are hidden. */
  muted: false,
  /** Whether to be told of a guess that an earlier answer rules out. */
  clashes: false,
  /** @type {Rules | null} Null for the usual ones. */
  rules: null,
  /** @type {Record<string, object | undefined>} By action: see setups.js. */
  setups: {},
};

/** What the player has written in one room, kept over a reload. */
export const BLANK_PAD = {
  draft: '',
  /** The turn on which the draft plays itself, or 0. */
  heldFor: 0,
  /** @type {string[]} A loser's guesses after the end. */
  unscored: [],
  /** Whether a loser has found the secret, or asked for it. */
  revealed: false,
  /** @type {Record<string, 'out' | 'in' | undefined>} By symbol, and by `placeKey`. */
  notes: {},
  /** @type {string[] | null} Each seat's, as first shown. */
  commitments: null,
  /** Whether one of them was first shown after guesses at its secret. */
  seenLate: false,
  /** @type {Hint | null} The latest, which is shown while its turn lasts. */
  hint: null,
  /** How many of a stand-in's moves the player has been told of. */
  toldOfBot: 0,
  /** @type {RaceHint | null} */
  raceHint: null,
  /** @type {unknown} A raced game's own notes. */
  kept: null,
};

/** What is forgotten on leaving a screen. Times are those of clock.js. */
export const BLANK_SCREEN = {
  /** @type {Screen | null} Null while it is fetched. */
  screen: null,
  /** @type {(Room<View | Race> & Partial<Pick<Duel, 'guess'> & Pick<RaceRoom, 'play'>>) | null} */
  room: null,
  /** @type {View | null} A duel. */
  view: null,
  /** @type {(Race & { moves: number, began: number }) | null} `moves` are those of `board`. */
  race: null,
  /** @type {Problem | null} Why the room cannot be shown. */
  failure: null,
  /** @type {Problem | null} Why the last input was refused. */
  refusal: null,
  /** @type {number | null} */
  clockEnds: null,
  /** @type {number | null} */
  graceEnds: null,
  /** @type {number | null} When an invitation does, by the calendar. */
  expires: null,
  /** @type {{ at: number, byPlayer: boolean } | null} Of practice. */
  paused: null,
  /** Whether a race's hint has been asked for, and has not come yet. */
  hinting: false,
  /** Whether symbols go to the notes and not to the draft. */
  marking: false,
  /** Whether notes are taken in the grid of places. */
  byPlace: false,
  /** @type {number | null} The place in the draft that was chosen for the next symbol. */
  slot: null,
  /** @type {(typeof BLANK_PAD.notes)[]} For undoing marks, the latest first. */
  earlierNotes: [],
  /** @type {Dialog | null} */
  dialog: null,
  pad: BLANK_PAD,
};

/** Everything that the views draw. Change it only through `update`. */
export const state = {
  ...BLANK_SCREEN,
  route: { room: '', hash: '' },
  /** @type {'connecting' | 'online' | 'reconnecting' | 'blocked'} */
  link: 'connecting',
  /** @type {Welcome | null} */
  welcome: null,
  /** The action whose room is being opened. */
  starting: '',
  /** @type {Lists | null} */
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
  toastTimer = setTimeout(() => update({ toast: null }), 5000);
}
