import WebSocket from 'ws';
import { Player } from '../../../client/kit/bullpen.js';

/** What `localStorage` is to the tabs of one browser. */
export class SharedStorage extends Map {
  get length() {
    return this.size;
  }
  key = (index) => [...this.keys()][index] ?? null;
  getItem = (key) => this.get(key) ?? null;
  setItem = (key, value) => void this.set(key, value);
  removeItem = (key) => void this.delete(key);
}

/** The way from one player's sockets to the server, which a test can break and listen to. */
export class Line {
  isDown = false;
  losesAnswers = false;
  sent = [];
  /** Given a request, it may answer in the server's place. */
  intercept = () => null;
  sockets = new Set();

  constructor() {
    const line = this;
    this.WebSocket = class extends WebSocket {
      constructor(url) {
        super(url);
        line.sockets.add(this.once('close', () => line.sockets.delete(this)));
        if (line.isDown) queueMicrotask(() => this.terminate());
      }
      send(text) {
        const request = JSON.parse(text);
        line.sent.push(request);
        const answer = line.intercept(request);
        if (answer) setImmediate(() => this.emit('message', JSON.stringify(answer), false));
        else super.send(text);
      }
      emit(type, ...values) {
        // A socket that has lost one answer brings no later one.
        this.isDeaf ||= line.losesAnswers;
        if (type !== 'message' || !this.isDeaf) return super.emit(type, ...values);
        line.onLoss?.(JSON.parse(values[0]));
      }
    };
  }

  cut() {
    this.isDown = true;
    for (const socket of this.sockets) socket.terminate();
  }

  mend() {
    this.losesAnswers = false;
    for (const socket of this.sockets) if (socket.isDeaf) socket.terminate();
    this.isDown = false;
  }

  /** Lets the server handle the next request, and breaks the connection before its answer. */
  loseNextAnswer() {
    this.losesAnswers = true;
    this.onLoss = ({ type }) => type === 'pong' && this.mend();
  }
}

/** A started player with a line of its own, as a tab is. */
export function openTab(server, options) {
  const line = new Line();
  const player = new Player(server.url, { WebSocket: line.WebSocket, ...options });
  player.start();
  return Object.assign(player, { line });
}

export const next = (emitter, type) => new Promise((resolve) => emitter.on(type, resolve));

/** Mulberry32: whole numbers below a bound, the same for the same seed. */
export function seeded(seed) {
  let state = seed;
  return (bound) => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) % bound;
  };
}
