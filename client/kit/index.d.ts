import type * as wire from './protocol.js';

export type * from './protocol.js';

/**
 * Connects to the server at this address, such as `https://example.org`. It rejects if the server
 * refuses the name or the token, or has not answered in ten seconds.
 */
export function connect(server: string | URL, options?: Options): Promise<Player>;

export interface Options {
  name?: string;
  /** With a number, the name of a player who gives none. */
  name_prefix?: string;
  /** Says that a program plays. */
  bot?: boolean;
  /** An earlier `player.token`, to be that player again. */
  token?: string;
  /** Keeps the token and the waiting moves, as `localStorage` does. Tabs may share it. */
  storage?: Storage;
  /** In place of `storage`, for a program that keeps more in the same `Store`. */
  store?: Store;
  /** The least milliseconds between two batches of a race's moves. */
  pace?: number;
  /** Where there is no global one, as in Node 20. */
  WebSocket?: new (
    url: string,
  ) => any;
}

export interface Storage {
  readonly length: number;
  key(index: number): string | null;
  getItem(key: string): string | null;
  setItem(key: string, value: string): void;
  removeItem(key: string): void;
}

/** JSON values under a prefix of a storage, or in memory where that fails. */
export interface Store {
  get(key: string): any;
  /** Whether the value will outlast the program. */
  set(key: string, value: unknown): boolean;
  delete(key: string): void;
  keys(): string[];
}
export const Store: new (storage: Storage | undefined, prefix: string) => Store;

/** What promises reject with: the server's `error`, or the `code` `closed` or `network`. */
export type Refusal = Error & Omit<wire.Problem, 'message'>;

/** How long to wait before asking again, or null if that would not help. */
export function retryMs(problem: wire.Problem): number | null;

/** Requests that did not count: one that was refused, and the moves that were made on top of it. */
export interface Refused {
  room: string;
  requests: wire.Request[];
  error: Refusal;
  state?: wire.View | wire.Race;
}

export interface Events<Values> {
  /** Gives a function that stops the listening. */
  on<Type extends keyof Values & string>(
    type: Type,
    handler: (value: Values[Type]) => void,
  ): () => void;
}

/** Each message of the player's first connection, by its type, and the kit's own news. */
export type PlayerEvents = { [Message in wire.Message as Message['type']]: Message } & {
  /** That connection was lost or, unless `opened`, never came about. `welcome` follows its return. */
  offline: { opened: boolean };
  /** What waits to be sent has changed. */
  outbox: undefined;
  /** The server has stored something that waited, also for a room that is not open. */
  confirmed: wire.View | wire.Race;
  refused: Refused;
  /** A room that was not open, as it was after its requests had been sent. */
  delivered: wire.View | wire.Race;
};

export interface Player extends Events<PlayerEvents> {
  /** Whoever has it is this player. */
  readonly token: string | undefined;
  /** Null while there is no connection. */
  readonly welcome: wire.Welcome | null;

  create(settings?: wire.Create): Promise<Duel>;
  createRace(settings: wire.CreateRace): Promise<RaceRoom>;
  /** Resolves once there is an opponent. */
  queue(wish?: wire.Queue): Promise<Duel>;
  /** Takes a free seat or lane, or returns to one's own. */
  join<Joined extends Duel | RaceRoom = Duel>(linkOrCode: string): Promise<Joined>;
  /** As `join`, but it never takes a free one. */
  watch<Watched extends Duel | RaceRoom = Duel>(linkOrCode: string): Promise<Watched>;
  /** Sends any request that leads into a room. The room's `code` is empty until it is there. */
  open(request: wire.Request): Room<any>;
  /** As `watch`, but at once. Given the state that was last seen, it takes moves while offline. */
  follow(code: string, state?: wire.View | wire.Race): Room<any>;
  /** Puts requests for any room into the outbox. If one is refused, those behind it are too. */
  enqueue(code: string, ...requests: wire.Request[]): Promise<wire.View | wire.Race>;

  /** Repeats a request until it is answered, and gives the answer of its own type, if any. */
  ask(request: { type: 'history'; [key: string]: unknown }): Promise<wire.History>;
  ask(request: { type: 'record'; [key: string]: unknown }): Promise<wire.PlayerRecord>;
  ask(request: wire.Request): Promise<unknown>;
  /** Sends a request once if there is a connection, and says whether there was. */
  send(request: wire.Request): boolean;
  /** Tells the server if the name in the options has changed. */
  introduce(): void;
  /** Looks for what other users of the storage have left to be sent. A page does so by itself. */
  sync(): void;
  start(): void;
  close(): void;
}
/** For a program that goes on before it is connected. Nothing is sent until `start`. */
export const Player: new (server: string | URL, options?: Options) => Player;

export interface RoomEvents<State> {
  /** `state` has changed, by this message. */
  change: wire.Message;
  /** The connection follows the room: at first, and again after each loss. */
  entered: undefined;
  hint: wire.Hint | wire.RaceHint;
  /** The server cannot take a request just now. It is sent again. */
  delay: Refusal;
  /** The player has been moved on to a rematch or the next round, also one that they slept through. */
  next: Room<State>;
  end: Refusal;
}

export interface Room<State> extends Events<RoomEvents<State>> {
  readonly code: string;
  /** The latest `room` or `race`, with the news since. Each change makes a new object. */
  readonly state: State;
  readonly isFollowing: boolean;
  /** Why it is followed no more. A finished room is left when the player opens another. */
  readonly ended: Refusal | undefined;
  /** What the outbox holds for this room, from any tab. */
  readonly waiting: wire.Request[];
  /** The guesses or moves that go on from `state`, and that it does not show yet. */
  readonly pending: string[];

  /** Puts a request for this room into the outbox. Resolves once the server has stored it. */
  request(request: wire.Request): Promise<State>;
  resign(): Promise<State>;
  until(holds: (state: State) => unknown): Promise<State>;
  /** Has the server tell the whole room again. */
  refresh(): void;
  /** Stops following. It does not resign, and what waits is still sent. */
  leave(): void;
}

export interface Duel extends Room<wire.View> {
  /** Without a code, the server draws one. */
  secret(code?: string): Promise<wire.View>;
  guess(code: string): Promise<wire.Guess>;
  /** Waits until the player may guess. False once the game is over. */
  myTurn(): Promise<boolean>;
}

export interface RaceRoom extends Room<wire.Race> {
  /** Up to 64 moves of one call are played all or none. */
  play(...moves: string[]): Promise<wire.Race>;
}
