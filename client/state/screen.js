// What a module listed in screens.js exports. Only the type checker reads this file.

/** @import { Message, Request, Rules } from '../net/protocol.js' */
/** @import { Child, Tree } from '../views/dom.js' */

/**
 * @typedef {object} Screen
 * @property {() => Tree} draw Its `main` element.
 * @property {() => void} [opened] Called on each arrival, before it is drawn.
 * @property {() => Child} [help] The body of "How to play".
 * @property {() => Rules} [rules] Those of the codes that it shows outside a room.
 * @property {() => Child} [tools] Buttons for the header.
 * @property {() => string} [call] What the player is wanted for just now, for the tab's title.
 * @property {() => string} [commentary] The latest news, for screen readers.
 * @property {(event: KeyboardEvent) => boolean} [key] Whether it took a key, which no field or
 *   dialog had.
 * @property {() => Request} [queue] The place in a queue to hold for as long as it is shown.
 * @property {(move: string) => void} [refused] Gives back a move that the server did not take.
 */

/**
 * @typedef {object} RoomHandlers
 * @property {(game: any, message: Message | null) => void} changed Takes each state of the shown
 *   room, in order, with the message that brought it, unless it is one that was seen earlier.
 * @property {(hint: any) => void} hinted
 * @property {() => void} [entered] Called when the room has been told anew, as after a reconnection.
 * @typedef {Screen & RoomHandlers} RoomScreen
 */

/**
 * Each kind of room, by the type of the message that tells all of it. A hash in `lasting` stays in
 * the address when the server moves everyone to the next room, and whoever is at one in `staying`
 * does not go along.
 * @typedef {{ load: () => Promise<RoomScreen>, lasting?: string[], staying?: string[] }} Kind
 * @typedef {Record<'room' | 'race', Kind>} Rooms
 */

/**
 * The screens outside rooms, by the address's hash up to its first slash. '' is home. Each is given
 * the hash's next part.
 * @typedef {Record<string, (part: string) => Promise<Screen>>} Pages
 */

export {};
