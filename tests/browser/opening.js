// A benchmark: the time from a link to the keypad against the bot, on a slow phone network.
//
//   npm run opening -- OLD_BINARY NEW_BINARY [ROUNDS]

import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from '@playwright/test';
import config from './playwright.config.js';
import { Server } from './support/server.js';

const ROUND_TRIP_MS = 150;
const BYTES_PER_MS = 1600 / 8;
const PACKET = 1460;

/** One direction of the network, which all connections share. It gives a packet's time of arrival. */
function wire() {
  let free = 0;
  return (bytes, notBefore) => {
    if (notBefore > performance.now()) return notBefore + bytes / BYTES_PER_MS + ROUND_TRIP_MS / 2;
    free = Math.max(free, performance.now()) + bytes / BYTES_PER_MS;
    return free + ROUND_TRIP_MS / 2;
  };
}

/** A proxy on loopback. A new connection also pays a round trip for TCP's handshake. */
async function slowNetwork(port) {
  const [up, down, sockets] = [wire(), wire(), new Set()];
  const traffic = { requests: 0, bytes: 0 };
  const carry = (from, to, way, notBefore) => {
    let last = Promise.resolve();
    const deliver = (bytes, action) => {
      const arrival = sleep(way(bytes, notBefore) - performance.now());
      last = Promise.all([last, arrival]).then(action);
    };
    sockets.add(from.setNoDelay());
    from.on('data', (data) => {
      for (let at = 0; at < data.length; at += PACKET) {
        const packet = data.subarray(at, at + PACKET);
        deliver(packet.length, () => to.write(packet));
      }
    });
    from.on('close', () => deliver(0, () => to.destroy()));
    from.on('error', () => {});
  };
  const proxy = createServer((browser) => {
    const server = connect(port, '127.0.0.1');
    carry(browser, server, up, performance.now() + ROUND_TRIP_MS);
    carry(server, browser, down, 0);
    browser.on('data', (data) => (traffic.requests += /^[A-Z]+ \//.test(data) ? 1 : 0));
    server.on('data', (data) => (traffic.bytes += data.length));
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${proxy.address().port}/`,
    traffic,
    /** No connection lasts from one visit to the next. */
    reset() {
      for (const socket of sockets) socket.destroy();
      Object.assign(traffic, { requests: 0, bytes: 0 });
    },
    close: () => proxy.close(),
  };
}

/** Runs in the page, so that the tap and the timing wait for no polling. */
function tapAndTime() {
  let isTapped = false;
  window.keypadAt = new Promise((resolve) => {
    new MutationObserver(() => {
      if (document.querySelector('.keypad .key')) resolve(performance.now());
      const buttons = isTapped ? [] : [...document.querySelectorAll('button')];
      const bot = buttons.find((button) => button.textContent.startsWith('Play the bot'));
      isTapped ||= Boolean(bot);
      bot?.click();
    }).observe(document, { childList: true, subtree: true });
  });
}

/** A first and a second visit, by a new browser to a new server. */
async function visits(browser, binary) {
  const folder = mkdtempSync(join(tmpdir(), 'bullpen-'));
  const server = Object.assign(new Server(folder, []), { binary });
  await server.start();
  await fetch(server.url);
  const network = await slowNetwork(server.port);
  const context = await browser.newContext({ viewport: config.use.viewport, locale: 'en-GB' });
  await context.addInitScript(tapAndTime);
  const both = [];
  while (both.length < 2) {
    const page = await context.newPage();
    await page.goto(network.url, { waitUntil: 'commit' });
    both.push({ ms: await page.evaluate(() => window.keypadAt), ...network.traffic });
    // A player stays a while, and the page finishes what it does in the background.
    await sleep(2000);
    await page.close();
    network.reset();
  }
  await context.close();
  network.close();
  await server.kill();
  rmSync(folder, { recursive: true });
  return both;
}

const [before, after, rounds = 5] = process.argv.slice(2);
if (!after) throw new Error('usage: npm run opening -- OLD_BINARY NEW_BINARY [ROUNDS]');
const binaries = [before, after].map((path) => resolve(process.env.INIT_CWD ?? '', path));
const browser = await chromium.launch(config.use.launchOptions);
const runs = [[], []];
for (let round = 0; round < Number(rounds); round++) {
  for (const [i, binary] of binaries.entries()) runs[i].push(await visits(browser, binary));
}
await browser.close();

for (const [visit, name] of ['first', 'second'].entries()) {
  const [old, now] = runs.map((all) => {
    const sorted = all.map((both) => both[visit]).sort((one, other) => one.ms - other.ms);
    return sorted[sorted.length >> 1];
  });
  const text = ({ ms, requests, bytes }) =>
    `${Math.round(ms)} ms, ${requests} requests, ${Math.round(bytes / 1000)} KB`;
  console.log(`${name} visit: ${text(old)} → ${text(now)}: ${(now.ms / old.ms).toFixed(2)}×`);
}
