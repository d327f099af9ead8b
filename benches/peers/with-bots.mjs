// A client for `measure.mjs --client`: the same duels, with a game against the master bot beside
// every second one. Only the people's guesses are timed.

import { once } from 'node:events';
import WebSocket from 'ws';
import { Duel as PeoplesDuel, randomCode } from './duel.mjs';

const THINK_MS = 1000;
let opened = 0;

export class Duel extends PeoplesDuel {
  async open(address) {
    if (opened++ % 2 === 0) await this.playBot(address);
    await super.open(address);
  }

  async playBot(address) {
    const socket = new WebSocket(`ws://${address}/ws`, { perMessageDeflate: false });
    const send = (request) => socket.send(JSON.stringify(request));
    const begin = () => {
      send({ type: 'create', opponent: 'bot', level: 'master', first: 'me' });
      send({ type: 'secret' });
    };
    socket.on('error', (error) => this.events.error(error.code ?? error.message));
    socket.on('message', (data) => {
      const message = JSON.parse(data.toString());
      if (message.type === 'error') this.events.error(message.code);
      else if (message.phase === 'finished') begin();
      else if (message.next === 0) {
        const guess = () => send({ type: 'guess', code: randomCode() });
        this.thinking = setTimeout(guess, 2 * THINK_MS * Math.random());
      }
    });
    this.botSocket = socket;
    await once(socket, 'open');
    send({ type: 'hello' });
    begin();
  }

  close() {
    clearTimeout(this.thinking);
    this.botSocket?.terminate();
    super.close();
  }
}
