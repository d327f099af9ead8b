import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from '@playwright/test';

export const FAST_GAMES = ['slide', '2048'];

/** How many moves the server has stored in a race's first lane. */
export async function movesIn(server, room) {
  const race = await (await fetch(`${server.url}api/races/${room}`)).json();
  return race.lanes[0].moves;
}

/**
 * Puts a round trip of `ms` into the page's next connections. `hold` stops them in both directions
 * until `release`.
 */
export async function slowDown(page, ms) {
  let gate = Promise.resolve();
  const line = {
    errors: [],
    hold() {
      gate = new Promise((release) => Object.assign(line, { release }));
    },
  };
  const carry = (from, to) => {
    let queue = Promise.resolve();
    from.onMessage((text) => {
      const message = JSON.parse(text);
      if (message.type === 'error') line.errors.push(message);
      queue = Promise.all([queue, gate, sleep(ms / 2)]).then(() => to.send(text));
    });
  };
  await page.routeWebSocket(/ws$/, (browser) => {
    const server = browser.connectToServer();
    carry(browser, server);
    carry(server, browser);
  });
  return line;
}

/** A tab in which one of the games that take arrow keys is practised. */
export class Sprinter {
  constructor(page) {
    this.page = page;
    this.arena = page.locator('.arena');
  }

  static async practise(player, game) {
    await player.play(game, 'Practice');
    const sprinter = new Sprinter(player.page);
    await sprinter.arena.waitFor();
    return Object.assign(sprinter, { room: player.room });
  }

  async secondTab() {
    const second = new Sprinter(await this.page.context().newPage());
    await second.page.goto(this.page.url());
    await second.arena.waitFor();
    return second;
  }

  async reload() {
    await this.page.reload();
    await this.arena.waitFor();
  }

  /** The board as a screen reader finds it. */
  board() {
    return this.arena.ariaSnapshot();
  }

  /**
   * Presses `ways` in turn until so many have moved something, `ms` apart. Tells how many moves the
   * page showed before each press.
   */
  move(count, ms = 0, ways = ['Left', 'Up', 'Right', 'Down']) {
    const press = async ({ count, ms, ways }) => {
      const { currentRun } = $modules['race/run.js'];
      const [shown, goal] = [[], currentRun().moves + count];
      while (currentRun().moves < goal) {
        const key = `Arrow${ways[shown.length % ways.length]}`;
        shown.push(currentRun().moves);
        document.body.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
        await new Promise((later) => setTimeout(later, ms));
      }
      return shown;
    };
    return this.page.evaluate(press, { count, ms, ways });
  }

  /** Waits until the server has confirmed every move. */
  settled() {
    const outbox = async () => $modules['state/store.js'].state.room?.waiting;
    return expect.poll(() => this.page.evaluate(outbox), { intervals: [50] }).toEqual([]);
  }
}
