// The JavaScript kit: a player, their rooms, and the outbox. index.d.ts describes what it offers.

/** @import * as api from './index.js' */
/** @import { Message, Problem, Race, Request, View, Welcome } from './protocol.js' */

/** Well inside the minute after which proxies drop an idle connection. */
const QUIET_MS = 15_000;
const ANSWER_MS = 8000;
/** A socket often dies in a phone's sleep, so on waking it gets little time to prove itself. */
const PROMPT_MS = 2000;
const LONGEST_BACKOFF_MS = 4000;
const RETRY_MS = 1500;
const CONNECT_MS = 10_000;
const MOVES_AT_ONCE = 64;
/** How long another tab has to send its own requests, before this one opens their room for it. */
const OTHER_TAB_MS = 2000;
const BACKGROUND_ROOMS = 4;
const REMEMBERED_ROOMS = 16;
/** These outlast the page. A `start` or a `rematch` that came days later would be a surprise. */
const STORED = ['secret', 'guess', 'play', 'resign'];

const now = () => performance.now();

/** @param {Problem} problem */
const errorOf = (problem) => Object.assign(new Error(problem.message), problem);

const closed = () => errorOf({ code: 'closed', message: 'it was closed before the answer came' });
const lost = () => errorOf({ code: 'network', message: 'the server cannot be reached' });

/** @type {typeof api.retryMs} */
export function retryMs({ code, reason, retry_ms }) {
  const passes = ['network', 'unavailable', 'rate_limited'].includes(code);
  const lasts = reason === 'unreadable' || reason === 'reactions';
  return passes && !lasts ? (retry_ms ?? RETRY_MS) : null;
}

class Emitter {
  /** @type {Map<string, Set<(value: any) => void>>} */
  #handlers = new Map();

  /** @param {string} type @param {(value: any) => void} handler */
  on(type, handler) {
    const handlers = this.#handlers.get(type) ?? new Set();
    this.#handlers.set(type, handlers.add(handler));
    return () => void handlers.delete(handler);
  }

  /** @param {string} type @param {unknown} [value] */
  emit(type, value) {
    for (const handler of [...(this.#handlers.get(type) ?? [])]) {
      try {
        handler(value);
      } catch (error) {
        // Thrown apart, so that a listener's fault is never taken for the server's refusal.
        queueMicrotask(() => {
          throw error;
        });
      }
    }
  }
}

/** @implements {api.Store} */
export class Store {
  /** Stands in where storage is missing, forbidden or full. */
  #memory = new Map();
  #storage;
  #prefix;

  /** @param {api.Storage | undefined} storage @param {string} prefix */
  constructor(storage, prefix) {
    this.#storage = storage;
    this.#prefix = prefix;
  }

  /** @param {string} key */
  get(key) {
    try {
      return this.#memory.get(key) ?? JSON.parse(this.#storage?.getItem(this.#prefix + key) ?? '');
    } catch {
      return null;
    }
  }

  /** @param {string} key @param {unknown} value */
  set(key, value) {
    this.#memory.set(key, value);
    try {
      this.#storage?.setItem(this.#prefix + key, JSON.stringify(value));
      return Boolean(this.#storage) && this.#memory.delete(key);
    } catch {
      return false;
    }
  }

  /** @param {string} key */
  delete(key) {
    this.#memory.delete(key);
    this.#storage?.removeItem(this.#prefix + key);
  }

  keys() {
    const keys = new Set(this.#memory.keys());
    for (let i = 0; i < (this.#storage?.length ?? 0); i++) {
      const key = this.#storage?.key(i);
      if (key?.startsWith(this.#prefix)) keys.add(key.slice(this.#prefix.length));
    }
    return [...keys];
  }
}

/** A WebSocket that says hello, notices its own death and comes back. It emits `message` and `lost`. */
class Connection extends Emitter {
  /** @type {Welcome | null} While it is online. */
  welcome = null;
  /** @type {WebSocket | null} */
  #socket = null;
  /** When to test the socket, to give it up or, without one, to try again. */
  #timer = 0;
  #isExpecting = false;
  #failures = 0;
  #notBefore = 0;
  #ids = 0;
  /** @type {number[]} The ids of those that have no pong yet. */
  #pings = [];
  /** @type {Map<number, { heard: Message[], resolve: Function, reject: Function }>} */
  #asked = new Map();
  #dial;
  #hello;

  /** @param {() => WebSocket} dial @param {() => Request} hello */
  constructor(dial, hello) {
    super();
    this.#dial = dial;
    this.#hello = hello;
  }

  open() {
    let opened = false;
    const drop = (/** @type {CloseEvent | void} */ event) => this.#drop(opened, event?.code);
    try {
      this.#socket = this.#dial();
    } catch {
      // Safari throws where the page's policy forbids the address.
      return drop();
    }
    this.#after(ANSWER_MS, drop);
    this.#socket.onerror = () => {};
    this.#socket.onclose = drop;
    this.#socket.onopen = () => {
      opened = true;
      this.#after(ANSWER_MS, drop);
      this.#socket?.send(JSON.stringify(this.#hello()));
    };
    this.#socket.onmessage = ({ data }) => this.#received(JSON.parse(data));
  }

  /** @param {Request} request */
  send(request) {
    if (!this.welcome) return false;
    // Pongs are told apart only by their order, so every ping is counted, whoever sends it.
    const isPing = request.type === 'ping';
    if (isPing) this.#pings.push(++this.#ids);
    this.#socket?.send(JSON.stringify(isPing ? { ...request, id: { kit: this.#ids } } : request));
    if (!this.#isExpecting) this.#after(PROMPT_MS, () => this.#ping(ANSWER_MS - PROMPT_MS));
    this.#isExpecting = true;
    return true;
  }

  /**
   * Only an error names the request that it answers. But requests are handled in order, so one that
   * was not refused by the time of a later ping's pong has been carried out.
   * @param {Request} request
   * @returns {Promise<Message[]>} What was heard meanwhile.
   */
  ask(request) {
    return new Promise((resolve, reject) => {
      const id = ++this.#ids;
      if (!this.send({ ...request, id: { kit: id } })) return reject(lost());
      this.#asked.set(id, { heard: [], resolve, reject });
      this.#ping(ANSWER_MS);
    });
  }

  wake() {
    this.#failures = 0;
    if (this.welcome) this.#ping(PROMPT_MS);
    else if (!this.#socket && now() >= this.#notBefore) this.open();
  }

  close(error = closed()) {
    clearTimeout(this.#timer);
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = this.welcome = null;
    this.#pings = [];
    for (const { reject } of this.#asked.values()) reject(error);
    this.#asked.clear();
  }

  /** Brings `welcome` up to date. */
  greetAgain() {
    return this.ask(this.#hello());
  }

  /** @param {boolean} opened Whether the socket ever did. @param {number} [closeCode] */
  #drop(opened, closeCode) {
    const tooLong = { code: 'bad_message', message: 'the request is too long for this server' };
    this.close(closeCode === 1009 ? errorOf(tooLong) : lost());
    const backoff = Math.min(250 * 2 ** this.#failures++, LONGEST_BACKOFF_MS);
    const wait = Math.max(this.#notBefore - now(), 0) + backoff * (0.5 + Math.random() / 2);
    this.#after(wait, () => this.open());
    this.emit('lost', { opened });
  }

  /** @param {number} patience */
  #ping(patience) {
    this.send({ type: 'ping' });
    this.#after(patience, () => this.#drop(true));
  }

  /** @param {Message} message */
  #received(message) {
    this.#isExpecting = false;
    this.#after(this.#asked.size ? PROMPT_MS : QUIET_MS, () => this.#ping(ANSWER_MS));
    // A welcome proves little: a failing room would be entered again at full speed for ever.
    if (message.type !== 'welcome' && message.type !== 'error') this.#failures = 0;
    if (message.type === 'welcome') this.welcome = message;
    if (message.type === 'error') return this.#refused(message);
    const answered = (message.type === 'pong' && this.#pings.shift()) || 0;
    for (const [id, { heard, resolve }] of this.#asked) {
      if (id > answered) heard.push(message);
      else if (this.#asked.delete(id)) resolve(heard);
    }
    this.emit('message', message);
  }

  /** @param {Problem} problem */
  #refused(problem) {
    const id = problem.id?.kit;
    if (this.#pings.includes(id)) {
      this.#pings = this.#pings.filter((ping) => ping !== id);
      this.#after(problem.retry_ms ?? RETRY_MS, () => this.#ping(ANSWER_MS));
    } else if (id) {
      this.#asked.get(id)?.reject(errorOf(problem));
      this.#asked.delete(id);
    } else {
      if (!this.welcome) {
        this.#notBefore = now() + (problem.retry_ms ?? 0);
        this.#drop(true);
      }
      this.emit('message', problem);
    }
  }

  /** @param {number} ms @param {() => void} action */
  #after(ms, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, ms);
  }
}

/**
 * @typedef {object} Entry
 * @property {string} key Keys sort in the order of asking.
 * @property {string} room
 * @property {Request} request
 * @property {string[]} after The keys of waiting moves that it was made on top of, and that must count
 *   for it to count. Those that they depend on themselves are left out.
 * @property {boolean} [isStored] Whether it was in the storage at the last look.
 * @property {number} [due] Before this, it is left to the tab that made it.
 * @property {{ resolve: Function, reject: Function }} [promise] Only in the tab that made it.
 */

/**
 * The requests that wait for the server, in order. It emits `change`, `confirmed` and `refused`.
 *
 * Tabs share it with no lock, which plain http and older browsers lack. Each request has a key of
 * its own, which never changes, so none can overwrite another. Any tab may send any of them, since a move
 * says where it belongs and the server takes a repeat. A key that is gone does not say whether its
 * request counted, so a tab that shows its room, or has a request there, asks the server itself.
 */
class Outbox extends Emitter {
  /** @type {Entry[]} */
  entries = [];
  /** @type {Map<string, View | Race>} Rooms as they were when their last request was confirmed. */
  latest = new Map();
  #tab = Math.random().toString(36).slice(2, 8);
  #order = 0;
  #isClosed = false;
  #store;
  #owner;
  #isOpen;

  /** @param {api.Store} store @param {() => string} owner @param {(room: string) => boolean} isOpen */
  constructor(store, owner, isOpen) {
    super();
    this.#store = store;
    this.#owner = owner;
    this.#isOpen = isOpen;
  }

  /** @param {string} room */
  of(room) {
    return this.entries.filter((entry) => entry.room === room);
  }

  /** Takes over what other tabs have added and settled. */
  reread(due = now() + OTHER_TAB_MS) {
    const prefix = `outbox:${this.#owner()}:`;
    const unknown = new Set(this.#store.keys().filter((key) => key.startsWith(prefix)));
    for (const entry of this.entries) entry.isStored = unknown.delete(entry.key);
    const asked = new Set(this.entries.filter((it) => it.promise).map((it) => it.room));
    this.entries = this.entries.filter(
      ({ isStored, room }) => isStored || asked.has(room) || this.#isOpen(room),
    );
    for (const key of unknown) {
      const entry = this.#store.get(key);
      if (entry?.after) this.entries.push({ ...entry, key, due, isStored: true });
      this.#order = Math.max(this.#order, Number.parseInt(key.slice(prefix.length), 10) || 0);
    }
    this.entries.sort((one, other) => (one.key < other.key ? -1 : 1));
  }

  /**
   * @param {string} room
   * @param {Request[]} requests Each is made on top of the one before it.
   * @param {string[]} [after]
   * @returns {Promise<any>} The room's state, once the server has stored them all.
   */
  async add(room, requests, after = []) {
    if (this.#isClosed) throw closed();
    // Another tab may have dropped what these depend on. Whoever sends them must find that out too.
    for (const entry of after.length ? this.of(room) : []) if (!entry.isStored) this.#write(entry);
    const answers = requests.map((request) => {
      this.#order = Math.max(this.#order + 1, Date.now());
      const key = `outbox:${this.#owner()}:${String(this.#order).padStart(14, '0')}-${this.#tab}`;
      const entry = { key, room, request, after };
      this.#write(entry);
      after = [key];
      return new Promise((resolve, reject) => {
        this.entries.push({ ...entry, promise: { resolve, reject } });
      });
    });
    this.emit('change');
    return (await Promise.all(answers)).pop();
  }

  /** @param {Entry[]} entries @param {View | Race} state */
  confirm(entries, state) {
    this.#remove(entries);
    for (const { promise } of entries) promise?.resolve(state);
    this.latest.set(state.room, state);
    for (const room of [...this.latest.keys()].slice(0, -REMEMBERED_ROOMS))
      this.latest.delete(room);
    this.emit('confirmed', state);
    this.emit('change');
  }

  /**
   * Drops requests of one room, and the moves that were made on top of them.
   * @param {Entry[]} entries @param {api.Refusal} error @param {View | Race} [state]
   */
  refuse(entries, error, state) {
    this.reread();
    const keys = new Set(entries.map(({ key }) => key));
    const dropped = this.entries.filter(
      ({ key, after }) => [key, ...after].some((it) => keys.has(it)) && keys.add(key),
    );
    if (!dropped.length) return;
    // Last first, so that no tab ever finds a move without the one that it depends on.
    this.#remove([...dropped].reverse());
    for (const { promise } of dropped) promise?.reject(error);
    const requests = dropped.map(({ request }) => request);
    this.emit('refused', { room: dropped[0].room, requests, error, state });
    this.emit('change');
  }

  /** What is stored stays, for the next connection. */
  close() {
    this.#isClosed = true;
    for (const { promise } of this.entries.splice(0)) promise?.reject(closed());
  }

  /** @param {Entry} entry */
  #write({ key, room, request, after }) {
    if (STORED.includes(request.type)) this.#store.set(key, { room, request, after });
  }

  /** @param {Entry[]} entries */
  #remove(entries) {
    for (const { key } of entries) this.#store.delete(key);
    const gone = new Set(entries);
    this.entries = this.entries.filter((entry) => !gone.has(entry));
  }
}

/** @param {{ type: string }} message @returns {message is View | Race} */
const isWhole = (message) => message.type === 'room' || message.type === 'race';

/** The room of a party's next round, once it is open. @param {any} state @returns {string | false} */
const nextRound = (state) => state?.kind === 'party' && (state.rematch_room ?? false);

/** The reader's seat or lane. @param {any} state */
const own = (state) => (state.seats[state.you] ?? state.lanes?.[state.you]) || undefined;

/** @param {View} duel */
const ownGuesses = ({ guesses, you }) => guesses.filter(({ seat }) => seat === you);

/** @param {View | Race} state */
const movesMade = (state) =>
  state.type === 'room' ? ownGuesses(state).length : (own(state)?.moves ?? 0);

/** @param {Request} request @returns {string[]} */
const movesOf = ({ type, code, moves }) => (type === 'guess' ? [code] : (moves ?? []));

/**
 * A room's state after a message: the same object if that changes nothing.
 * @param {View | Race | undefined} state
 * @param {Message} message
 * @returns {View | Race | undefined}
 */
function advance(state, message) {
  if (isWhole(message)) return message;
  if (state?.type === 'room') return advanceDuel(state, message);
  if (!state) return state;
  // The reader's count of moves stays that of `board`, which only `played` brings.
  const moves = message.type === 'played' ? message.moves : movesMade(state);
  /** @param {Race['lanes']} lanes */
  const merged = (lanes) =>
    lanes.map((lane, i) => {
      const { board, hinted } = state.lanes[i] ?? {};
      return { ...(board && { board, hinted }), ...lane, ...(i === state.you && { moves }) };
    });
  if (message.type === 'played' && moves > movesMade(state)) {
    return { ...state, board: message.board, lanes: merged(state.lanes) };
  }
  if (message.type === 'standings' && message.seq >= state.seq) {
    return { ...state, seq: message.seq, lanes: merged(message.lanes) };
  }
  return state;
}

/** @param {View} state @param {Message} message @returns {View} */
function advanceDuel(state, message) {
  if (!('seat' in message) || message.seq <= state.seq) return state;
  const { seq, seat } = message;
  const { moved, reaction, ...rest } = /** @type {NonNullable<View['seats'][0]>} */ (
    state.seats[seat]
  );
  /** @param {Partial<NonNullable<View['seats'][0]>>} keys */
  const seats = (keys) => state.seats.map((it, i) => (i === seat ? { ...rest, ...keys } : it));
  if (message.type === 'guessed') {
    const { type: _, room: __, seq: ___, next, remaining_ms, ...guess } = message;
    // A guess that was hidden until now is older than its seat's reaction.
    const kept = seats(moved && reaction ? { reaction } : {});
    return { ...state, seq, next, remaining_ms, seats: kept, guesses: [...state.guesses, guess] };
  }
  if (message.type === 'moved')
    return { ...state, seq, next: 1 - seat, seats: seats({ moved: true }) };
  if (message.type !== 'reacted') return state;
  return { ...state, seq, seats: seats({ ...(moved && { moved }), reaction: message.reaction }) };
}

/**
 * Whether a room shows what was asked for, of the requests whose repeat the server may refuse.
 * @type {Record<string, (state: any, request: Request) => unknown>}
 */
const IS_DONE = {
  secret: (state, { code }) => (code ? own(state)?.secret === code : own(state)?.ready),
  resign: (state) =>
    state.phase === 'finished' || own(state)?.done || (state.lanes && !own(state) && !state.host),
  claim: (state) => state.result,
  add_bot: (state) => state.seats[1 - state.you]?.bot,
  rematch: (state) => state.rematch_room,
  start: (state) => state.host && state.phase !== 'waiting',
  finish: (state) => state.phase === 'finished',
};

/**
 * Whether a room that is new to the player can be the one that such a request opened. The other
 * ways into a room lead to the same one when they are repeated.
 * @type {Record<string, (state: any, request: Request) => unknown>}
 */
const HAS_OPENED = {
  create: ({ kind, you, challenge }, { opponent }) =>
    kind === (opponent === 'none' ? 'solo' : (opponent ?? 'friend')) && you === 0 && !challenge,
  create_race: (race, { game = race.game }) => race.host && race.round === 1 && race.game === game,
  queue: ({ type, kind }) => type === 'room' && (kind === 'stranger' || kind === 'bot'),
  queue_race: ({ type, kind }) => type === 'race' && kind === 'stranger',
};

/**
 * @typedef {object} Shared What a player's rooms have in common.
 * @property {Outbox} outbox
 * @property {api.Store} store
 * @property {Set<string>} known The rooms that the player has been told of.
 * @property {number} pace
 * @property {(code: string) => boolean} isFollowed
 * @property {(state: View | Race, connection: Connection) => Room} adopt
 */

/** Keeps a connection following one room, and sends what the outbox has for that room. */
class Room extends Emitter {
  /** Empty until the room is open. */
  code;
  /** @type {any} */
  state;
  isFollowing = false;
  isSending = false;
  /** @type {api.Refusal | undefined} Why it is followed no more. */
  ended;
  connection;
  #shared;
  #opening;
  /** Whether the party went on while there was no connection here for the server to move along. */
  #isBehind = false;
  /** @type {'unsent' | 'queued' | 'doubtful'} What is known of the request that opens it. */
  #progress = 'unsent';
  /** That request may have been stored although it was refused, with no new welcome to tell. */
  #isWelcomeStale = false;
  #batch = MOVES_AT_ONCE;
  #timer = 0;
  /** @type {number | null} Since when the player has had the board while the server has not known. */
  #offlineSince = null;
  #listeners;

  /**
   * @param {Shared} shared
   * @param {Connection} connection
   * @param {{ code?: string, state?: View | Race, opening?: Request }} way
   */
  constructor(shared, connection, { code = '', state, opening }) {
    super();
    this.code = code;
    this.state = state;
    this.connection = connection;
    this.#shared = shared;
    this.#opening = opening;
    if (state) this.#offlineSince = now();
    this.#listeners = [
      connection.on('message', (message) => this.#received(message)),
      connection.on('lost', () => this.#lost()),
      shared.outbox.on('change', () => this.#work()),
    ];
    queueMicrotask(() => this.#work());
  }

  get isAwaitingCode() {
    return !this.code && this.#progress !== 'unsent';
  }

  get waiting() {
    return this.#shared.outbox.of(this.code).map(({ request }) => request);
  }

  get pending() {
    return this.#ahead().flatMap(({ request }) => movesOf(request));
  }

  /** @param {Request} request */
  request(request) {
    this.#shared.outbox.reread();
    return this.#shared.outbox.add(this.code, [request]);
  }

  /** @param {string} [code] */
  secret(code) {
    return this.request({ type: 'secret', code });
  }

  resign() {
    return this.request({ type: 'resign' });
  }

  /** @param {string} code */
  async guess(code) {
    let turn = 0;
    const state = await this.#move((made) => {
      turn = made + 1;
      return [{ type: 'guess', code, turn }];
    });
    return ownGuesses(state)[turn - 1];
  }

  /** @param {...string} moves */
  play(...moves) {
    const offline_ms = this.#takeOfflineTime();
    return this.#move((made) =>
      Array.from({ length: Math.ceil(moves.length / MOVES_AT_ONCE) || 1 }, (_, i) => ({
        type: 'play',
        from: made + i * MOVES_AT_ONCE,
        moves: moves.slice(i * MOVES_AT_ONCE, (i + 1) * MOVES_AT_ONCE),
        offline_ms: i ? 0 : offline_ms,
      })),
    );
  }

  async myTurn() {
    const mayGuess = () => this.state.next === this.state.you && !this.pending.length;
    const state = await this.until(
      ({ result, phase }) => result || (phase === 'playing' && mayGuess()),
    );
    return !state.result;
  }

  /** @param {(state: any) => unknown} holds @returns {Promise<any>} */
  until(holds) {
    return new Promise((resolve, reject) => {
      const check = () => {
        if (this.code && this.state && holds(this.state)) resolve(this.state);
        else if (this.ended) reject(this.ended);
        else return;
        for (const stop of listeners) stop();
      };
      const listeners = [
        this.on('change', check),
        this.on('end', check),
        this.#shared.outbox.on('change', check),
      ];
      check();
    });
  }

  refresh() {
    this.isFollowing = false;
    this.#work();
  }

  leave(error = closed()) {
    if (this.ended) return;
    this.connection.send({ type: 'leave' });
    this.#end(error);
  }

  /** @param {api.Refusal} error */
  #end(error) {
    this.#keepOfflineTime();
    this.ended = error;
    this.isFollowing = false;
    clearTimeout(this.#timer);
    for (const stop of this.#listeners) stop();
    this.emit('end', error);
  }

  /** The waiting moves that go on from the state, each on top of the one before it. */
  #ahead() {
    /** @type {Entry[]} */
    const line = [];
    let made = this.state ? movesMade(this.state) : -1;
    for (const entry of this.#shared.outbox.of(this.code)) {
      const { from, turn } = entry.request;
      const last = line[line.length - 1];
      const isRival = last && entry.after.length && !entry.after.includes(last.key);
      if ((from ?? turn - 1) !== made || isRival) continue;
      line.push(entry);
      made += movesOf(entry.request).length;
    }
    return line;
  }

  /** @param {(made: number) => Request[]} requests Given the count of moves, waiting ones too. */
  #move(requests) {
    const { outbox } = this.#shared;
    outbox.reread();
    const made = movesMade(this.state) + this.pending.length;
    const line = this.#ahead();
    const ends = line.filter(({ key }, i) => !line[i + 1]?.after.includes(key));
    return outbox.add(
      this.code,
      requests(made),
      ends.map(({ key }) => key),
    );
  }

  /** The time at the board that the server's clock has missed, and no move has reported. */
  #takeOfflineTime() {
    const key = `offline:${this.code}`;
    const since = this.#offlineSince;
    const time = (this.#shared.store.get(key) ?? 0) + (since === null ? 0 : now() - since);
    this.#shared.store.delete(key);
    if (since !== null) this.#offlineSince = now();
    return this.state.pauses && this.state.phase === 'playing' ? Math.round(time) : 0;
  }

  /** Stops counting that time, and keeps it for the next move. */
  #keepOfflineTime() {
    const time = this.state && this.#takeOfflineTime();
    if (time) this.#shared.store.set(`offline:${this.code}`, time);
    this.#offlineSince = null;
  }

  #lost() {
    if (this.isFollowing) this.#offlineSince = now();
    if (this.#progress === 'queued') this.#progress = 'doubtful';
    this.isFollowing = false;
  }

  /** @param {Message & { room?: string }} message */
  #received(message) {
    if (!this.code) {
      // Until the answer, this may be news of the room that the connection followed before.
      this.state = message.type.endsWith('queued') ? undefined : advance(this.state, message);
    } else if (message.room === this.code) {
      const before = this.state;
      this.state = advance(before, message);
      this.#isBehind ||= Boolean(
        !this.isFollowing && before && !nextRound(before) && nextRound(this.state),
      );
      if (isWhole(message) && !this.isFollowing) this.enter();
      else if (this.state !== before) this.emit('change', message);
      else if (message.type.endsWith('hint')) this.emit('hint', message);
    } else if (isWhole(message) && this.isFollowing) {
      const next = this.#shared.adopt(message, this.connection);
      next.#isBehind = Boolean(nextRound(message));
      this.#end(closed());
      this.emit('next', next);
    }
    this.#work();
  }

  /** Notes that the connection now follows the room that `state` tells. */
  enter() {
    this.code = this.state.room;
    this.#shared.known.add(this.code);
    this.#keepOfflineTime();
    this.isFollowing = true;
    this.emit('change', this.state);
    this.emit('entered');
  }

  /** Takes the next step, unless one is under way or must wait. */
  async #work() {
    if (this.isSending || this.#timer || this.ended || !this.connection.welcome) return;
    const step = this.#nextStep();
    if (!step) return;
    this.isSending = true;
    try {
      await step();
    } catch (/** @type {any} */ error) {
      this.#failed(error);
    }
    this.isSending = false;
    this.emit('idle');
    this.#work();
  }

  #nextStep() {
    if (!this.code && this.#progress === 'queued') return this.state && (() => this.enter());
    if (!this.code) return () => this.#open(/** @type {Request} */ (this.#opening));
    if (!this.isFollowing) {
      return () => this.#watch(this.code).then(() => this.isFollowing || this.#pause(RETRY_MS));
    }
    const entries = this.#shared.outbox.of(this.code);
    if (this.#isBehind && !entries.length) return () => this.#watch(this.state.rematch_room);
    return entries.length > 0 && !this.#awaitsBot(entries[0]) && (() => this.#send(entries));
  }

  /** A guess that was made behind another lets a bot move first. @param {Entry} entry */
  #awaitsBot({ request, after }) {
    const { next, you, seats } = this.state;
    return after.length && request.turn > movesMade(this.state) && next !== you && seats[next]?.bot;
  }

  /** @param {api.Refusal} error */
  #failed(error) {
    const wait = retryMs(error);
    if (this.ended || error.code === 'network') return;
    if (wait === null) {
      this.leave(error);
      this.#shared.outbox.refuse(this.#shared.outbox.of(this.code), error);
    } else {
      this.#pause(wait);
      this.emit('delay', error);
    }
  }

  /** @param {number} ms */
  #pause(ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#timer = 0;
      this.#work();
    }, ms);
  }

  /** @param {string} room */
  #watch(room) {
    return this.connection.ask({ type: 'watch', room, own_seat: true });
  }

  /** @param {Request} request */
  async #open(request) {
    if (this.#progress === 'doubtful' && (await this.#findOpened(request))) return this.enter();
    if (this.ended) return;
    this.#progress = 'doubtful';
    this.state = undefined;
    await this.connection.ask(request).catch((error) => {
      this.#isWelcomeStale = error.code === 'unavailable';
      throw error;
    });
    if (this.connection.welcome) this.#progress = 'queued';
  }

  /** A request may have opened a room although its answer was lost. @param {Request} request */
  async #findOpened(request) {
    const { known } = this.#shared;
    const fits = HAS_OPENED[request.type];
    if (this.#isWelcomeStale) await this.connection.greetAgain();
    for (const room of (request.type in HAS_OPENED && this.connection.welcome?.rooms) || []) {
      if (known.has(room) || this.ended) continue;
      await this.#watch(room);
      const isFresh = !this.ended && !known.has(room) && !movesMade(this.state);
      if (isFresh && fits(this.state, request)) return true;
    }
    return false;
  }

  /** Sends the first request, with the moves that directly follow it. @param {Entry[]} entries */
  async #send([first, ...rest]) {
    const { outbox, pace } = this.#shared;
    const isDone = () => IS_DONE[first.request.type]?.(this.state, first.request);
    if (isDone()) return outbox.confirm([first], this.state);
    const batch = [first];
    let { request } = first;
    if (request.type === 'play') {
      let { moves, offline_ms = 0 } = request;
      for (const entry of rest) {
        const more = [...moves, ...movesOf(entry.request)];
        if (!entry.after.includes(batch[batch.length - 1].key) || more.length > this.#batch) break;
        batch.push(entry);
        moves = more;
        offline_ms += entry.request.offline_ms ?? 0;
      }
      request = { ...request, room: this.code, moves, offline_ms: offline_ms || undefined };
      if (pace) this.#pause(pace);
    }
    const error = await this.connection.ask(request).then(
      () => null,
      (error) => error,
    );
    if (error && (retryMs(error) !== null || error.code === 'closed')) throw error;
    // The news of a finish can come later than the refusal that it caused.
    if (error?.code === 'wrong_phase' && !this.ended) await this.#watch(this.code);
    if (error?.code === 'not_in_room') return this.refresh();
    // Whoever follows the room now must not lose sight of these before its own state has them.
    if (this.ended && this.#shared.isFollowed(this.code)) return;
    // A batch is taken whole or not at all, so halving it finds the moves that count.
    this.#batch = error
      ? movesOf(request).length >> 1 || 1
      : Math.min(this.#batch * 2, MOVES_AT_ONCE);
    if (!error || isDone()) outbox.confirm(batch, this.state);
    else if (batch.length === 1) outbox.refuse(batch, error, this.state);
  }
}

/** @implements {api.Player} */
export class Player extends Emitter {
  #options;
  #dial;
  #main;
  /** @type {Shared} */
  #shared;
  /** @type {Set<Room>} */
  #rooms = new Set();
  /** @type {Set<Room>} Those that are followed only until their requests are sent. */
  #background = new Set();
  #token;
  #introduced = '';
  #timer = 0;
  /** @type {(() => void) | null} */
  #stopWatching = null;

  /** @param {string | URL} server @param {api.Options} [options] */
  constructor(server, options = {}) {
    super();
    const base = new URL(server);
    base.pathname = base.pathname.replace(/\/(ws)?$|$/, '/');
    const Socket = options.WebSocket ?? globalThis.WebSocket;
    if (!Socket) throw new TypeError('there is no WebSocket here: pass one as an option');
    const store = options.store ?? new Store(options.storage, `bullpen:${new URL('.', base)}:`);
    const owner = () => this.token?.slice(0, 8) ?? '';
    const outbox = new Outbox(store, owner, (code) => this.#isOpen(code));
    this.#options = options;
    this.#token = options.token;
    this.#dial = () => new Socket(new URL('ws', base).href.replace(/^http/, 'ws'));
    this.#main = new Connection(this.#dial, () => this.#hello());
    this.#main.on('message', (message) => this.#received(message));
    this.#main.on('lost', (how) => this.emit('offline', how));
    this.#shared = {
      outbox,
      store,
      known: new Set(),
      pace: options.pace ?? 0,
      isFollowed: (code) => [...this.#rooms].some((room) => room.code === code && !room.ended),
      adopt: (state, connection) => {
        const room = this.#add(connection, { state });
        room.enter();
        return room;
      },
    };
    outbox.on('refused', (news) => this.emit('refused', news));
    outbox.on('confirmed', (state) => this.emit('confirmed', state));
    outbox.on('change', () => {
      this.#deliver();
      this.emit('outbox');
    });
    outbox.reread(0);
  }

  /** @returns {string | undefined} */
  get token() {
    return this.#token ?? (this.#shared.store.get('token') || undefined);
  }

  get welcome() {
    return this.#main.welcome;
  }

  start() {
    this.#stopWatching = globalThis.document ? this.#watchPage() : () => {};
    this.#main.open();
  }

  close() {
    this.#stopWatching?.();
    this.#stopWatching = null;
    this.#main.close();
    this.#shared.outbox.close();
    for (const room of this.#rooms) room.leave();
    clearTimeout(this.#timer);
  }

  introduce() {
    const before = this.#introduced;
    if (!this.welcome) return;
    const hello = this.#hello();
    if (this.#introduced !== before) this.#main.send(hello);
  }

  /** @param {Request} request */
  send(request) {
    return this.#main.send(request);
  }

  /** @param {Request} request @returns {Promise<any>} */
  async ask(request) {
    while (this.#stopWatching) {
      try {
        return (await this.#main.ask(request)).find(({ type }) => type === request.type);
      } catch (/** @type {any} */ error) {
        const wait = retryMs(error);
        if (wait === null) throw error;
        await new Promise((resolve) => setTimeout(resolve, wait));
      }
    }
    throw closed();
  }

  /** @param {string} room @param {Request[]} requests */
  enqueue(room, ...requests) {
    this.#shared.outbox.reread();
    return this.#shared.outbox.add(room, requests);
  }

  /** @param {Request} opening */
  open(opening) {
    return this.#add(this.#freeConnection(), { opening });
  }

  /** @param {string} code @param {View | Race} [state] */
  follow(code, state) {
    const { outbox } = this.#shared;
    outbox.reread();
    // Its last moves may have been sent since it was left.
    const later = outbox.latest.get(code);
    const isStale = state && later && movesMade(later) > movesMade(state);
    const room = this.#add(this.#freeConnection(), { code, state: isStale ? later : state });
    this.#deliver();
    return room;
  }

  /** @param {object} [settings] */
  create(settings) {
    return this.#opened({ ...settings, type: 'create' });
  }

  /** @param {object} settings */
  createRace(settings) {
    return this.#opened({ ...settings, type: 'create_race' });
  }

  /** @param {object} [wish] */
  queue(wish) {
    return this.#opened({ ...wish, type: 'queue' });
  }

  /** @param {string} room @returns {Promise<any>} */
  async join(room) {
    const joined = await this.#opened({ type: 'join', room });
    const next = nextRound(joined.state);
    return next ? this.join(next) : joined;
  }

  /** @param {string} room @returns {Promise<any>} */
  watch(room) {
    return this.#opened({ type: 'watch', room, own_seat: true });
  }

  /** @param {Request} request */
  async #opened(request) {
    if (!this.#stopWatching) throw closed();
    const room = this.open(request);
    await room.until(() => true);
    return room;
  }

  #hello() {
    const { name, name_prefix, bot } = this.#options;
    this.#introduced = JSON.stringify([name, name_prefix]);
    return { type: 'hello', id: 'hello', token: this.token, name, name_prefix, bot };
  }

  /** @param {Message} message */
  #received(message) {
    const { store, outbox } = this.#shared;
    if (message.type === 'welcome') {
      this.#token = message.token;
      if (!this.#options.token) store.set('token', message.token);
      this.#learn(message.rooms);
      outbox.reread(0);
      outbox.emit('change');
    } else if (message.type === 'history_changed') {
      this.#learn([(message.game ?? message.race)?.room ?? '']);
    } else if (message.type === 'error' && message.id === 'hello') {
      this.#introduced = '';
      if (message.code === 'invalid_token' && !this.#options.token) {
        this.#token = undefined;
        store.delete('token');
      }
    }
    this.emit(message.type, message);
  }

  /** A room that an unanswered request may have opened stays unknown. @param {string[]} rooms */
  #learn(rooms) {
    if ([...this.#rooms].some((room) => room.isAwaitingCode)) return;
    for (const room of rooms) this.#shared.known.add(room);
  }

  /** @param {string} code */
  #isOpen(code) {
    return [...this.#rooms].some((room) => room.code === code);
  }

  /** A connection follows one room, so each further room has one of its own. */
  #freeConnection() {
    for (const room of this.#rooms) {
      if (room.state?.phase === 'finished' && !room.waiting.length) room.leave();
    }
    return this.#isUsed(this.#main) ? this.#furtherConnection() : this.#main;
  }

  /** @param {Connection} connection */
  #isUsed(connection) {
    return [...this.#rooms].some((room) => room.connection === connection && !room.ended);
  }

  #furtherConnection() {
    const { name, name_prefix, bot } = this.#options;
    const hello = () => ({ type: 'hello', token: this.token, name, name_prefix, bot });
    const connection = new Connection(this.#dial, hello);
    connection.open();
    return connection;
  }

  /** @param {Connection} connection @param {ConstructorParameters<typeof Room>[2]} way */
  #add(connection, way) {
    const room = new Room(this.#shared, connection, way);
    const release = () => {
      if (!room.ended || (room.isSending && this.#stopWatching)) return;
      this.#rooms.delete(room);
      this.#background.delete(room);
      if (connection !== this.#main && !this.#isUsed(connection)) connection.close();
      this.#deliver();
    };
    room.on('end', release);
    room.on('idle', release);
    room.on('entered', () => this.#deliver());
    this.#rooms.add(room);
    return room;
  }

  /** Follows the rooms that have requests waiting and are not open, until those are sent. */
  #deliver() {
    const open = [...this.#rooms].filter((room) => !room.ended && !this.#background.has(room));
    for (const room of this.#background) {
      if (!room.waiting.length || open.some(({ code }) => code === room.code)) room.leave();
    }
    clearTimeout(this.#timer);
    if (!this.welcome) return;
    const { outbox } = this.#shared;
    let soonest = Number.POSITIVE_INFINITY;
    for (const { room: code, due = 0 } of outbox.entries) {
      if (this.#isOpen(code) || this.#background.size >= BACKGROUND_ROOMS) continue;
      if (due > now()) {
        soonest = Math.min(soonest, due);
      } else {
        const room = this.#add(this.#furtherConnection(), { code });
        room.on('next', (next) => next.leave());
        room.on('end', () => room.state && this.emit('delivered', room.state));
        this.#background.add(room);
      }
    }
    if (Number.isFinite(soonest)) this.#timer = setTimeout(() => this.sync(), soonest - now());
  }

  sync() {
    this.#shared.outbox.reread();
    this.#shared.outbox.emit('change');
  }

  /** Hears of other tabs' requests, and tests the sockets when the device wakes. */
  #watchPage() {
    const wake = () => {
      if (document.hidden) return;
      const further = [...this.#rooms].map((room) => room.connection);
      for (const connection of new Set([this.#main, ...further])) connection.wake();
    };
    let ticked = Date.now();
    const ticker = setInterval(() => {
      // A laptop can wake without any event; only the gap between ticks tells.
      if (Date.now() - ticked > 5000) wake();
      ticked = Date.now();
    }, 1000);
    const storage = () => this.sync();
    const events = Object.entries({ storage, visibilitychange: wake, online: wake, focus: wake });
    for (const [type, handler] of events) addEventListener(type, handler);
    return () => {
      clearInterval(ticker);
      for (const [type, handler] of events) removeEventListener(type, handler);
    };
  }
}

/** @type {typeof api.connect} */
export async function connect(server, options) {
  const player = new Player(server, options);
  let timer = 0;
  try {
    await new Promise((resolve, reject) => {
      timer = setTimeout(() => reject(lost()), CONNECT_MS);
      player.on('welcome', resolve);
      player.on('error', (problem) => {
        // A stored token that the server does not know is replaced.
        const isReplaced = problem.code === 'invalid_token' && !options?.token;
        if (retryMs(problem) === null && !isReplaced) reject(errorOf(problem));
      });
      player.start();
    });
    return player;
  } catch (error) {
    player.close();
    throw error;
  } finally {
    clearTimeout(timer);
  }
}
