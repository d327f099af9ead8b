import { once } from 'node:events';
import { expect } from '@playwright/test';
import WebSocket from 'ws';
import { score } from '../../../client/rules.js';

export const CODES = Array.from({ length: 10_000 }, (_, n) => String(n).padStart(4, '0')).filter(
  (code) => new Set(code).size === 4,
);

/** The first classic code that fits every clue. */
export const fitting = (clues) =>
  CODES.find((code) =>
    clues.every(({ code: guess, a, b }) => {
      const answer = score(guess, code);
      return answer.a === a && answer.b === b;
    }),
  );

/** Opens a race as a program, which can choose the secret, and has `player` take a lane. */
export async function hostedRace(server, player, request = {}) {
  const host = await Racer.connect(server, 'Host');
  const create = { type: 'create_race', game: 'codes', puzzle: '4567', sit: false, ...request };
  const { room } = await host.ask(create, 'race');
  await player.page.goto(`${server.url}r/${room}`);
  await player.button('Join').click();
  await player.sees('Waiting for the host');
  return { host, room };
}

/** Waits until the player has a board to play on. */
export const racing = (player) => expect(player.entry).toBeAttached();

/** Makes a guess in a race, and waits for its answer. */
export async function guess(player, code) {
  await racing(player);
  await player.enter(code);
  await expect(player.page.locator('.guess', { hasText: code }).first()).toBeVisible();
}

/** Solves a classic code from the answers on the screen, and tells the guesses. */
export async function solve(player) {
  const clues = [];
  while (clues.at(-1)?.a !== 4) {
    const code = fitting(clues);
    await guess(player, code);
    const row = await player.myRows.last().textContent();
    const [a, b] = row.slice(4).match(/\d/g).map(Number);
    clues.push({ code, a, b });
  }
  return clues.map((clue) => clue.code);
}

/** A player with no browser, to fill a race. Its connection ends with the test's server. */
export class Racer {
  static async connect(server, name, token) {
    const racer = new Racer();
    racer.socket = new WebSocket(`${server.url.replace('http', 'ws')}ws`);
    await once(racer.socket, 'open');
    await racer.ask({ type: 'hello', protocol: 2, name, token }, 'welcome');
    return racer;
  }

  static async join(server, room, name) {
    const racer = await Racer.connect(server, name);
    await racer.ask({ type: 'join', room }, 'race');
    return racer;
  }

  /** Gives the next message of `type` that `fits`. */
  ask(request, type, fits = () => true) {
    this.socket.send(JSON.stringify(request));
    return new Promise((resolve, reject) => {
      this.socket.onmessage = ({ data }) => {
        const message = JSON.parse(data);
        if (message.type === type && fits(message)) resolve(message);
        if (message.type === 'error') reject(new Error(data));
      };
    });
  }

  /** Guesses from its first move until it has solved, or has made `most` guesses. */
  async play(room, most = Number.POSITIVE_INFINITY) {
    let clues = [];
    while (clues.length < most && clues.at(-1)?.a !== 4) {
      const request = { type: 'play', room, from: clues.length, moves: [fitting(clues)] };
      clues = (await this.ask(request, 'played')).board.guesses;
    }
    return clues.at(-1).code;
  }
}
