// Two players who play one game after another over the bullpen protocol and check every answer.

import { hash } from 'node:crypto';
import { once } from 'node:events';
import WebSocket from 'ws';

// In the last round the starter solves, and the other seat uses its equal turn and misses.
export const GUESSES_PER_GAME = 12;

export function randomCode(except) {
  let code = '';
  while (code.length < 4) {
    const digit = String(Math.floor(Math.random() * 10));
    if (!code.includes(digit)) code += digit;
  }
  return code === except ? randomCode(except) : code;
}

// The guess that follows `played` earlier ones, with the feedback that it should get.
export function planGuess(secrets, played) {
  const seat = played % 2;
  const secret = secrets[1 - seat];
  const code = played === GUESSES_PER_GAME - 2 ? secret : randomCode(secret);
  const a = [...code].filter((digit, i) => digit === secret[i]).length;
  const b = [...code].filter((digit) => secret.includes(digit)).length - a;
  return { seat, turn: (played >> 1) + 1, code, a, b };
}

export function sameGuess(x, y) {
  return x.seat === y.seat && x.turn === y.turn && x.code === y.code && x.a === y.a && x.b === y.b;
}

// Reports to `events`: ready() when the next guess may be sent, delivered(milliseconds) when the
// opponent has seen a guess, and error(kind).
export class Duel {
  constructor(events) {
    this.events = events;
  }

  async open(address) {
    this.sockets = await Promise.all([0, 1].map((seat) => this.connect(address, seat)));
    this.startGame();
  }

  async connect(address, seat) {
    const socket = new WebSocket(`ws://${address}/ws`, { perMessageDeflate: false });
    socket.on('error', (error) => this.events.error(error.code ?? error.message));
    socket.on('close', () => this.events.error('closed'));
    await once(socket, 'open');
    socket.send(JSON.stringify({ type: 'hello', name: `Seat ${seat}` }));
    await once(socket, 'message');
    // As the page does. bullpen then sends each player a line of their list with every guess.
    socket.send(JSON.stringify({ type: 'history', live: true }));
    socket.on('message', (data) => this.receive(seat, JSON.parse(data.toString())));
    return socket;
  }

  close() {
    for (const socket of this.sockets ?? []) socket.terminate();
  }

  send(seat, request) {
    this.sockets[seat].send(JSON.stringify(request));
  }

  startGame() {
    this.room = null;
    this.secrets = [randomCode(), randomCode()];
    this.phases = [null, null];
    this.played = 0;
    this.send(0, { type: 'create', opponent: 'friend', first: 'me' });
  }

  guess() {
    this.pending = planGuess(this.secrets, this.played);
    this.unanswered = 2;
    this.sentAt = performance.now();
    const { seat, code, turn } = this.pending;
    this.send(seat, { type: 'guess', code, turn });
  }

  receive(seat, message) {
    if (message.type === 'guessed') this.onGuessed(seat, message);
    else if (message.type === 'room') this.onRoom(seat, message);
    else if (message.type === 'error') this.events.error(message.code);
  }

  onGuessed(seat, message) {
    if (message.room !== this.room || !sameGuess(message, this.pending)) {
      this.events.error('wrong_feedback');
    }
    if (seat !== this.pending.seat) this.events.delivered(performance.now() - this.sentAt);
    if (--this.unanswered === 0 && ++this.played < GUESSES_PER_GAME) this.events.ready();
  }

  // Acts once per seat and phase, since a server may send `room` at any time.
  onRoom(seat, message) {
    const { room, phase } = message;
    if (phase === 'waiting') this.room ??= room;
    if (room !== this.room || phase === this.phases[seat]) return;
    this.phases[seat] = phase;
    const bothSeatsKnow = this.phases[1 - seat] === phase;

    if (phase === 'waiting') {
      this.send(1, { type: 'join', room });
    } else if (phase === 'secrets') {
      this.send(seat, { type: 'secret', code: this.secrets[seat] });
    } else if (phase === 'playing' && bothSeatsKnow) {
      this.events.ready();
    } else if (phase === 'finished' && bothSeatsKnow) {
      this.checkEnding(message);
      this.startGame();
    }
  }

  checkEnding({ result, guesses, seats }) {
    if (result.winner !== 0 || guesses.length !== GUESSES_PER_GAME) {
      this.events.error('wrong_result');
    }
    seats.forEach(({ salt, commitment }, seat) => {
      if (commitment !== hash('sha256', `${salt}:${this.secrets[seat]}`)) {
        this.events.error('wrong_commitment');
      }
    });
  }
}
