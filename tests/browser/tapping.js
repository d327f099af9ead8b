// A benchmark: the time from a tap to its paint, with the CPU slowed four times.
//
//   npm run tapping -- BINARY [SCENE]

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from '@playwright/test';
import config from './playwright.config.js';
import { Racer } from './support/crowd.js';
import { Player } from './support/player.js';
import { Server } from './support/server.js';

const SLOWDOWN = 4;
const TAPS = 5;
/** The page drops a second tap that comes sooner than this on something new. */
const REST_MS = 500;
const SUDOKU = '..7..3..9.......8..63.7..4.4.9..7.....89.13.....8..9.4.9..3.41..8.......2..5..8..';
const LOCK = '682=1A0B 614=0A1B 206=0A2B 738=0A0B 780=0A1B';

/**
 * Runs in the page. It times the next tap or key up to the next paint, or with `until` up to the
 * paint of one more element that matches it.
 */
function timeNextTap(until) {
  const count = () => (until ? document.querySelectorAll(until).length : 0);
  const before = count();
  window.timed = new Promise((resolve) => {
    const stop = new AbortController();
    const tapped = ({ timeStamp }) => {
      stop.abort();
      const look = () => {
        if (until && count() <= before) return;
        changes.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
      };
      const changes = new MutationObserver(look);
      changes.observe(document, { childList: true, subtree: true, attributes: true });
      look();
    };
    for (const type of ['pointerup', 'keydown']) {
      addEventListener(type, tapped, { capture: true, signal: stop.signal });
    }
    setTimeout(resolve, 30_000, Infinity);
  });
}

/** A player on a slow phone, who also has a socket to prepare games with. */
class Tapper extends Player {
  /** For each feature, the time to the paint and the main thread's work, of every tap. */
  times = new Map();

  static async arrive(browser, server) {
    const context = await browser.newContext({ viewport: config.use.viewport, locale: 'en-GB' });
    const tapper = Object.assign(new Tapper(await context.newPage()), { server });
    await tapper.page.goto(server.url);
    tapper.self = await Racer.connect(server, 'Mei', await tapper.token());
    tapper.devtools = await context.newCDPSession(tapper.page);
    await tapper.devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
    return tapper;
  }

  async open(path) {
    await this.page.goto('about:blank');
    await this.page.goto(this.server.url + path, { waitUntil: 'networkidle' });
  }

  async #workMs() {
    const { metrics } = await this.devtools.send('Performance.getMetrics');
    return 1000 * metrics.find(({ name }) => name === 'TaskDuration').value;
  }

  /** `target` is a locator, or the name of a key. */
  async time(feature, target, until) {
    const { page, devtools } = this;
    const isKey = typeof target === 'string';
    await sleep(REST_MS);
    if (!isKey) await target.scrollIntoViewIfNeeded();
    const box = !isKey && (await target.boundingBox());
    await page.evaluate(timeNextTap, until);
    await devtools.send('Emulation.setCPUThrottlingRate', { rate: SLOWDOWN });
    const before = await this.#workMs();
    if (isKey) await page.keyboard.press(target);
    else await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
    const paint = await page.evaluate(() => window.timed);
    const work = (await this.#workMs()) - before;
    await devtools.send('Emulation.setCPUThrottlingRate', { rate: 1 });
    if (paint === Infinity) throw new Error(`${feature}: no ${until} appeared`);
    this.times.set(feature, [...(this.times.get(feature) ?? []), { paint, work }]);
  }

  async practise(game, request) {
    const create = { type: 'create_race', game, seats: 1, ...request };
    const { room } = await this.self.ask(create, 'race', (race) => race.phase === 'playing');
    await this.open(`r/${room}`);
  }

  /** Starts a duel with `friend`, in which this player is to guess after so many rounds. */
  async duel(friend, length, rounds) {
    const { self } = this;
    const secret = '9876543210'.slice(0, length);
    const create = { type: 'create', first: 'me', rules: { length } };
    const { room } = await self.ask(create, 'room', ({ phase }) => phase === 'waiting');
    await friend.ask({ type: 'join', room }, 'room', (view) => view.room === room);
    await self.ask({ type: 'secret', code: secret }, 'room', ({ seats }) => seats[0].ready);
    await friend.ask({ type: 'secret', code: secret }, 'room', ({ phase }) => phase === 'playing');
    const guess = (who, turn, code = wrongCode(length)) =>
      who.ask({ type: 'guess', code, turn }, 'guessed', (it) => it.code === code);
    for (let turn = 1; turn <= rounds; turn++) {
      for (const who of [self, friend]) await guess(who, turn);
    }
    const win = async (turn) => {
      await guess(self, turn, secret);
      await guess(friend, turn);
    };
    return { room, reply: (turn) => guess(friend, turn), win };
  }
}

let seed = 1;

/** The next of a fixed series of codes. None starts with 9, as the secrets do. */
function wrongCode(length) {
  const random = (below) => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed % below;
  };
  const digits = [...'0123456789'];
  return Array.from({ length }, (_, i) => digits.splice(random(i ? 10 - i : 9), 1)).join('');
}

async function repeat(count, action) {
  for (let i = 0; i < count; i++) await action(i);
}

const duel = (length) => async (me, scale) => {
  const rounds = 5 * scale;
  const jun = await Racer.connect(me.server, 'Jun');
  const { room, reply, win } = await me.duel(jun, length, rounds);
  await me.open(`r/${room}`);
  await repeat(TAPS, async (i) => {
    const [first, ...rest] = wrongCode(length);
    await me.time('key', me.button(first));
    await me.page.keyboard.type(rest.join(''));
    await me.time('guess to its answer', me.button('Guess'), '.sheet .guess');
    await reply(rounds + i + 1);
  });
  await me.button('Notes').click();
  await me.page.keyboard.press('p');
  const cells = me.page.locator('.by-place button');
  await repeat(TAPS, (i) => me.time('note in the grid', cells.nth(i * 7)));
  await me.button('Done').click();
  await win(rounds + TAPS + 1);
  await repeat(TAPS, async () => {
    await me.open(`r/${room}`);
    await me.time('review', me.link('Review'), '.judged');
  });
};

/** Each is given a scale, 1 for the usual size and 10 for ten times that, unless it takes none. */
const SCENES = {
  'duel of 4 digits': duel(4),
  'duel of 6 digits': duel(6),
  'duel of 10 digits': duel(10),

  async lists(me, scale) {
    await repeat(40 * scale, async (i) => {
      const friend = await Racer.connect(me.server, `Friend ${i % (2 * scale)}`);
      const { win } = await me.duel(friend, 4, 4);
      // A quarter of the games still wait for the player.
      if (i % 4) await win(5);
      friend.socket.close();
    });
    await me.open('');
    await repeat(TAPS, async () => {
      await me.time('Your games and the record', me.link('Your games'), '.scores');
      await me.time('Home', me.link('bullpen'), 'main.home');
      await me.page.getByLabel('Your name').focus();
      await me.time('a letter of the name', 'a');
    });
  },

  async race(me, scale) {
    const create = { type: 'create_race', game: 'codes', puzzle: '9876', sit: false };
    const host = await Racer.connect(me.server, 'Host');
    const { room } = await host.ask(create, 'race');
    await me.self.ask({ type: 'join', room }, 'race');
    const join = (_, i) => Racer.join(me.server, room, `Racer ${i}`);
    const others = await Promise.all(Array.from({ length: 5 * scale - 1 }, join));
    await me.open(`r/${room}`);
    await host.ask({ type: 'start' }, 'race', ({ phase }) => phase === 'playing');
    await repeat(TAPS, async (from) => {
      const play = (it) => it.ask({ type: 'play', room, from, moves: [wrongCode(4)] }, 'played');
      const [first, ...rest] = wrongCode(4);
      await me.time('key', me.button(first));
      await me.page.keyboard.type(rest.join(''));
      const everyone = sleep(REST_MS).then(() => Promise.all(others.map(play)));
      await me.time('guess, as all others move', me.button('Guess'), '.sheet .guess');
      await everyone;
    });
  },

  async hints(me) {
    await repeat(TAPS, async () => {
      await me.practise('clues');
      await me.time('clues to look at', me.button('Hint'), '.cited');
      await me.time('the deduction', me.button('Hint'), '.fresh');
      await me.practise('sudoku', { puzzle: SUDOKU });
      await me.time('Sudoku', me.button('Hint'), '.sudoku .lit');
    });
  },

  async moves(me) {
    const arrow = (i) => `Arrow${['Left', 'Up', 'Right', 'Down'][i % 4]}`;
    await me.practise('2048');
    await repeat(TAPS, (i) => me.time('2048', arrow(i)));
    await me.practise('slide', { options: { size: 5 } });
    await repeat(TAPS, (i) => me.time('sliding puzzle, 5×5', arrow(i)));
    await me.practise('24');
    await repeat(TAPS, (i) => me.time('24', me.page.locator('.number-card').nth(i % 4)));
    await me.practise('clues');
    await repeat(TAPS, (i) => me.time('clue puzzle', i % 2 ? 'Backspace' : me.button('1')));
    await me.practise('sudoku', { puzzle: SUDOKU });
    const fill = (feature) => async (i) => {
      await me.page.locator('.sudoku .empty, .sudoku .noted').nth(i).click();
      await me.time(feature, String(i + 1));
    };
    await repeat(TAPS, fill('Sudoku'));
    await me.button('Notes').click();
    await me.button('Note all').click();
    await repeat(TAPS, fill('Sudoku with every note'));
  },

  async solvers(me) {
    const solve = (feature, game, text, label, until) =>
      repeat(TAPS, async () => {
        await me.page.evaluate(() => {
          for (const key of Object.keys(localStorage)) {
            if (key.includes('solver')) localStorage.removeItem(key);
          }
        });
        await me.open(`#solver/${game}`);
        await me.page.locator('#entry, textarea').fill(text);
        await me.time(feature, me.button(label), until);
      });
    await solve('24, four cards', '24', '3 3 8 8', 'Solve', '.hand-list');
    await solve('24, five cards', '24', '1 2 3 4 6', 'Solve', '.hand-list');
    await solve('sliding puzzle', 'slide', '0 8 7 6 5 4 3 2 1', 'Solve', '[type=range]');
    await solve('clue puzzle', 'clues', LOCK, 'Check', 'details');
    await solve('20 clue puzzles', 'clues', `${LOCK}\n`.repeat(20), 'Check', 'details');
    await solve('Sudoku', 'sudoku', SUDOKU, 'Solve', '[type=range]');
    await repeat(TAPS, () => me.time('a step of Sudoku', me.button('Next')));
  },
};

async function measure(browser, binary, scene, scale) {
  const folder = mkdtempSync(join(tmpdir(), 'bullpen-'));
  const server = Object.assign(new Server(folder, ['--no-rate-limits']), { binary });
  await server.start();
  try {
    const me = await Tapper.arrive(browser, server);
    await scene(me, scale);
    await me.page.context().close();
    return me.times;
  } finally {
    await server.kill();
    rmSync(folder, { recursive: true });
  }
}

const median = (numbers) => Math.round(numbers.toSorted((a, b) => a - b)[numbers.length >> 1]);
const cell = (taps) =>
  taps ? `${median(taps.map((it) => it.paint))} (${median(taps.map((it) => it.work))})` : '';

const [path, wanted = ''] = process.argv.slice(2);
if (!path) throw new Error('usage: npm run tapping -- BINARY [SCENE]');
const binary = resolve(process.env.INIT_CWD ?? '', path);
const browser = await chromium.launch(config.use.launchOptions);
console.log('Median ms from a tap to its paint, and in brackets of work on the main thread.\n');
console.log('| feature | usual size | ten times |\n| --- | --- | --- |');
for (const [name, scene] of Object.entries(SCENES).filter(([name]) => name.match(wanted))) {
  const usual = await measure(browser, binary, scene, 1);
  const large = scene.length > 1 ? await measure(browser, binary, scene, 10) : new Map();
  for (const [feature, taps] of usual) {
    console.log(`| ${name}: ${feature} | ${cell(taps)} | ${cell(large.get(feature))} |`);
  }
}
await browser.close();
