// All that races know of a game. Only the type checker reads this file.
//
// A game is a line in list.js, and a folder that is named as the server names the game:
//
// - tile/*.json has `NAME.title`, and one short line as `NAME.about`.
// - menu.js exports the `Menu` below.
// - locales/*.json has its other texts. `NAME.solver` labels its solver page, and
//   `error.CODE.REASON` words a refusal, with the error's `facts` as placeholders.
// - race.js exports the `Game` below.
//
// options.js, parts.js and solving.js have the parts that games share. To give a button a key, set
// its `aria-keyshortcuts`. To make tiles glide, draw them in a fixed order and move them by a CSS
// variable, because dom.js matches children by position.

/** @import { Lane, Race } from '../net/protocol.js' */
/** @import { Screen } from '../state/screen.js' */
/** @import { Child } from '../views/dom.js' */

/**
 * A game's line in list.js. The first page loads only this, and the texts in its tile/.
 * @typedef {object} Entry
 * @property {string} icon An SVG path, stroked in a box of 24 by 24.
 * @property {() => Promise<Menu>} menu
 */

/**
 * What a game's menu.js exports. Even one row in a list of games fetches it, with the texts in its
 * locales/, so keep it small and leave the rest to `load`.
 * options.js helps with `options` and `setup`.
 * @typedef {object} Menu
 * @property {(action: string) => object} options Those that are set for an action: see setups.js.
 * @property {(action: string) => Child} [setup] The form that sets them, if there are any.
 * @property {(options: any) => string} terms The options in a few words.
 * @property {string} example A puzzle as a host would type it.
 * @property {(score: number, solved?: boolean, inPlay?: boolean) => string} scoreText Empty where
 *   the time says it all.
 * @property {(score: number, solved: boolean) => string} [ending] For "Solved!" and "Not solved".
 * @property {() => Promise<Game>} load Fetches the rest, with its styles.
 * @property {() => Promise<Screen>} [solver] Fetches the page at #solver/GAME. See solving.js.
 */

/**
 * The player's lane during play. A game that shows moves at once plays `pending` on `board`.
 * @typedef {object} Run
 * @property {Race} race For what else a game asks of it, such as its `room` or `kind`.
 * @property {any} options
 * @property {any} board As the server last confirmed it.
 * @property {string[]} pending The moves made since. The race sends them until they are confirmed.
 * @property {number} moves How many have been made, counting `pending`.
 * @property {(move: string) => void} play
 * @property {() => Run | null} latest The run as it stands by then, for a timer or a gesture.
 * @property {any} kept What `keep` was last given in this room, or null.
 * @property {(own: unknown) => void} keep Redraws, and keeps the game's own JSON, such as pencil
 *   marks, over a reload and across tabs until the race ends.
 * @property {string} [hint] The solver's next move, once asked for, until another move is made.
 * @property {any} [why] What the server's side of the game says of that move.
 * @property {() => void} [askHint] Where hints are allowed. It waits for `pending`.
 * @property {boolean} hinting Whether one has been asked for, and has not come yet.
 */

/** @typedef {Lane & { label: string }} Labelled */

/**
 * @typedef {object} Game
 * @property {(run: Run) => Child} board It takes the height that `controls` leave: see parts.js.
 * @property {(run: Run) => Child} controls A `div.dock`, as in styles/dock.css.
 * @property {(run: Run, event: KeyboardEvent) => boolean} [key] Whether it took the key.
 * @property {(run: Run) => void} [hinted] Called when `run.hint` has come.
 * @property {(move: string) => void} [refused] Gives back a move that the server did not take. The
 *   cause is `state.refusal`.
 * @property {(options: any, lanes: Labelled[], solution?: string) => Child} boards One or two to
 *   look at.
 * @property {(race: Race, lanes: Labelled[]) => Child} [decider] What settled the places, where the
 *   scores do not show it. The lanes come best first.
 * @property {(race: Race) => Child} [answer] What the finish reveals, also on a big screen.
 * @property {(race: Race) => boolean} [agrees] Whether every finished board fits `solution`. With
 *   it, the results say whether the server kept to its commitment.
 * @property {(race: Race) => Child} [panel] The game's own part of the results, such as a replay.
 * @property {(options: any, lane: Lane, solution?: string) => string[]} grid Lines to share that
 *   spoil nothing.
 * @property {{ by: 'scores' | 'minutes', best: 'low' | 'high' }} tally How a day's players compare.
 * @property {(lane: Lane) => boolean} [playedOut] For a game with no solution: whether a finished
 *   lane had no move left, which is what counts on its day.
 * @property {(race: Race) => string} [par] The solver's result on a daily puzzle, if not its score.
 * @property {(options: any, about: { alone: boolean, hints: boolean }) => Child} help
 * @property {(race: Race, lane: number, name: string) => Child} [review]
 */

export {};
