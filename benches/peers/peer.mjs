// The JavaScript server that bullpen is compared with: friend duels under the classic rules, in
// memory only, with no clocks, bots, tokens that return or rate limits.
//
//   node peer.mjs serve --listen 127.0.0.1:0     (the ws package)
//   bun  peer.mjs serve --listen 127.0.0.1:0     (Bun's own WebSocket server)

import { hash, randomBytes, randomInt, randomUUID } from 'node:crypto';

const RULES = { length: 4, symbols: 10, repeats: false, leading_zero: true };
const ROOM_SYMBOLS = '23456789ABCDEFGHJKLMNPQRSTUVWXYZ';
const MAX_MESSAGE_BYTES = 4096;

const rooms = new Map();

class Refusal {
  constructor(code, message, reason) {
    Object.assign(this, { type: 'error', code, reason, message });
  }
}

function checkCode(code) {
  if (typeof code !== 'string') throw new Refusal('bad_message', 'a code is a string');
  const invalid = (reason) => new Refusal('invalid_code', 'give four different digits', reason);
  if (code.length !== RULES.length) throw invalid('wrong_length');
  for (let i = 0; i < code.length; i++) {
    if (code[i] < '0' || code[i] > '9') throw invalid('unknown_symbol');
    if (code.indexOf(code[i]) < i) throw invalid('repeated_symbol');
  }
}

function randomCode() {
  const digits = [...'0123456789'];
  let code = '';
  while (code.length < RULES.length) code += digits.splice(randomInt(digits.length), 1)[0];
  return code;
}

function unusedRoomId() {
  let id = '';
  for (let bits = randomInt(2 ** 30); id.length < 6; bits >>= 5) id += ROOM_SYMBOLS[bits & 31];
  return rooms.has(id) ? unusedRoomId() : id;
}

class Room {
  id = unusedRoomId();
  seq = 0;
  phase = 'waiting';
  next = null;
  seats = [null, null];
  guesses = [];
  result = null;

  constructor(first, equalTurns) {
    this.first = first;
    this.equalTurns = equalTurns;
  }

  sit(player, index) {
    player.room?.leave(player);
    player.room = this;
    player.seat = index;
    this.seats[index] = { player, name: player.name, secret: null, salt: null, commitment: null };
    if (index === 1) this.phase = 'secrets';
    this.seq++;
    this.announce();
  }

  // A room is freed when its last player goes.
  leave(player) {
    this.seats[player.seat].player = player.room = null;
    if (this.seats.some((seat) => seat?.player)) this.announce();
    else rooms.delete(this.id);
  }

  setSecret(player, code) {
    const seat = this.seats[player.seat];
    if (seat.secret) throw new Refusal('wrong_phase', 'your secret is already set');
    checkCode(code);
    seat.secret = code;
    seat.salt = randomBytes(16).toString('hex');
    seat.commitment = hash('sha256', `${seat.salt}:${code}`);
    if (this.seats.every((each) => each?.secret)) {
      this.phase = 'playing';
      this.next = this.first;
    }
    this.seq++;
    this.announce();
  }

  guess(player, code, claimedTurn) {
    const { seat } = player;
    const turn = ((this.guesses.length + (seat === this.first ? 1 : 0)) >> 1) + 1;
    if (claimedTurn !== undefined && claimedTurn !== turn) {
      const old = this.guesses.find((g) => g.seat === seat && g.turn === claimedTurn);
      if (!old || old.code !== code) throw new Refusal('stale_turn', `your turn is ${turn}`);
      const later = this.guesses.length - 1 - this.guesses.indexOf(old);
      const next = later === 0 ? this.next : 1 - seat;
      return player.send(this.guessed(old, this.seq - later, next));
    }
    if (this.phase !== 'playing') throw new Refusal('wrong_phase', 'the game is not in play');
    if (this.next !== seat) throw new Refusal('not_your_turn', 'wait for your opponent');
    checkCode(code);

    const { secret } = this.seats[1 - seat];
    const guess = { seat, turn, code, a: 0, b: 0 };
    for (let i = 0; i < RULES.length; i++) {
      if (code[i] === secret[i]) guess.a++;
      else if (secret.includes(code[i])) guess.b++;
    }
    this.result = this.resultAfter(guess);
    this.guesses.push(guess);
    this.next = this.result ? null : 1 - seat;

    const text = this.guessed(guess, ++this.seq, this.next);
    for (const each of this.seats) each.player?.send(text);
    if (this.result) {
      this.phase = 'finished';
      this.announce();
    }
  }

  resultAfter({ seat, a }) {
    const solved = a === RULES.length;
    if (this.equalTurns && seat === this.first) return null;
    const starterSolved = this.guesses.at(-1)?.a === RULES.length;
    if (solved && starterSolved) return { winner: null, reason: 'both_solved' };
    if (solved || starterSolved) return { winner: solved ? seat : this.first, reason: 'solved' };
    return null;
  }

  // Every value here has been checked or made by the server, so none needs escaping.
  guessed({ seat, turn, code, a, b }, seq, next) {
    return `{"type":"guessed","room":"${this.id}","seq":${seq},"seat":${seat},"turn":${turn},"code":"${code}","a":${a},"b":${b},"next":${next},"remaining_ms":null}`;
  }

  announce() {
    this.seats.forEach((seat, you) => {
      seat?.player?.send(JSON.stringify(this.view(you)));
    });
  }

  view(you) {
    const finished = this.phase === 'finished';
    const seatView = (seat, index) =>
      seat && {
        name: seat.name,
        bot: null,
        online: seat.player !== null,
        ready: seat.secret !== null,
        commitment: seat.commitment ?? undefined,
        secret: (finished || index === you ? seat.secret : null) ?? undefined,
        salt: finished ? seat.salt : undefined,
      };
    return {
      type: 'room',
      room: this.id,
      seq: this.seq,
      phase: this.phase,
      rules: RULES,
      you,
      first: this.first,
      next: this.next,
      remaining_ms: null,
      seats: this.seats.map(seatView),
      guesses: this.guesses,
      result: this.result,
    };
  }
}

class Player {
  name = null;
  room = null;
  seat = 0;

  constructor(socket) {
    this.socket = socket;
  }

  send(text) {
    this.socket.send(text);
  }

  receive(text) {
    let request;
    try {
      request = JSON.parse(text);
      this.handle(request ?? {});
    } catch (error) {
      const refusal =
        error instanceof SyntaxError ? new Refusal('bad_message', 'this is not JSON') : error;
      if (!(refusal instanceof Refusal)) throw error;
      this.send(JSON.stringify({ ...refusal, id: request?.id }));
    }
  }

  handle(request) {
    if (request.type === 'hello') return this.hello(request);
    if (this.name === null) throw new Refusal('hello_required', 'say hello first');
    switch (request.type) {
      case 'guess':
        return this.ownRoom().guess(this, request.code, request.turn);
      case 'secret':
        return this.ownRoom().setSecret(this, request.code ?? randomCode());
      case 'create':
        return this.create(request);
      case 'join':
        return this.join(request);
      case 'history': // It keeps no lists, so it has less to do than bullpen.
        return this.send(JSON.stringify({ type: 'history', unfinished: [], finished: [] }));
      default:
        throw new Refusal('bad_message', 'unknown type');
    }
  }

  hello({ name }) {
    this.name = typeof name === 'string' ? name : 'Player';
    const player = { id: randomUUID(), name: this.name };
    const welcome = { type: 'welcome', protocol: 1, player, token: randomUUID(), rooms: [] };
    this.send(JSON.stringify(welcome));
  }

  create({ first, equal_turns = true }) {
    const starter = first === 'me' ? 0 : first === 'opponent' ? 1 : randomInt(2);
    const room = new Room(starter, equal_turns);
    rooms.set(room.id, room);
    room.sit(this, 0);
  }

  join(request) {
    const room = rooms.get(request.room);
    if (!room) throw new Refusal('no_such_room', 'there is no such room');
    if (room === this.room) return this.send(JSON.stringify(room.view(this.seat)));
    if (room.seats[1]) throw new Refusal('room_full', 'both seats are taken');
    room.sit(this, 1);
  }

  ownRoom() {
    if (!this.room) throw new Refusal('not_in_room', 'create or join a room first');
    return this.room;
  }

  closed() {
    this.room?.leave(this);
  }
}

function serveWithBun(hostname, port) {
  return Bun.serve({
    hostname,
    port,
    fetch: (request, server) =>
      new URL(request.url).pathname === '/ws' && server.upgrade(request)
        ? undefined
        : new Response(null, { status: 404 }),
    websocket: {
      maxPayloadLength: MAX_MESSAGE_BYTES,
      open(socket) {
        socket.data = new Player(socket);
      },
      message: (socket, text) => socket.data.receive(text),
      close: (socket) => socket.data.closed(),
    },
  }).port;
}

async function serveWithWs(host, port) {
  const { WebSocketServer } = await import('ws');
  const options = { host, port, path: '/ws', maxPayload: MAX_MESSAGE_BYTES, clientTracking: false };
  const server = new WebSocketServer(options);
  server.on('connection', (socket) => {
    const player = new Player(socket);
    socket.on('message', (data) => player.receive(data.toString()));
    socket.on('close', () => player.closed());
    socket.on('error', () => {}); // A close event follows.
  });
  await new Promise((resolve) => server.on('listening', resolve));
  return server.address().port;
}

const flag = process.argv.indexOf('--listen');
const [host, port] = (flag < 0 ? '127.0.0.1:8080' : process.argv[flag + 1]).split(':');
const serve = globalThis.Bun ? serveWithBun : serveWithWs;
console.log(`listening on http://${host}:${await serve(host, Number(port))}`);
