// The main jobs in Firefox and WebKit. Each has two browsers, which the tests share since they are
// slow to start. A test's server has a port of its own, and so its players are new.
//
// They need Debian's firefox-esr, webkit2gtk-driver and xvfb, and geckodriver on PATH.

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PRESETS, score } from '../../client/rules.js';
import { expect, test } from './support/fixtures.js';
import { ENGINES, Remote } from './support/webdriver.js';

/** Plays the solver's hints until the game ends. */
async function followHints(player) {
  for (;;) {
    const [, over] = await player.sees(/Your turn|Last chance|(Solved|You won|You lost|A draw)/);
    if (over) return;
    await player.click('Hint');
    if ((await player.sees(/Try|Look/, '.remark'))[0] === 'Look') {
      await player.click('Hint');
      await player.sees(/Suggest a guess/, '[role=dialog]');
      await player.click('Suggest a guess');
    }
    const [, code] = await player.sees(/Try (\w+)/, '.remark');
    await player.enter(code);
    // The first list is the player's own.
    const [, a] = await player.sees(new RegExp(`^.*${code}(\\d)A`), '.sheet ol');
    if (a === '4') return player.sees(/Solved|You won|A draw/);
  }
}

for (const engine of Object.keys(ENGINES)) {
  test.describe(`in ${engine}`, () => {
    const [mei, jun] = [new Remote(), new Remote()];
    let home = '';

    test.beforeAll(async () => {
      home = mkdtempSync(join(tmpdir(), 'bullpen-'));
      for (const player of [mei, jun]) await player.start(engine, home);
    });

    test.afterAll(async () => {
      for (const player of [mei, jun]) await player.stop();
      rmSync(home, { recursive: true, maxRetries: 5 });
    });

    test('two friends duel to the end, over a reload', async ({ server }) => {
      await mei.goto(server.url);
      await mei.click('Play a friend');
      await mei.sees(/Invite a friend/);
      const link = await mei.address();
      await jun.goto(link);
      await jun.sees(/challenges you/);
      await jun.click('Join');
      await mei.setSecret('0123');
      await jun.setSecret('0123');
      const { first } = await server.game(link.slice(-6));
      const [one, other] = first === 0 ? [mei, jun] : [jun, mei];
      await one.guess('0231');
      await other.sees(/02311A3B/, '.guess');
      await other.reload();
      await other.sees(/Your turn/);
      for (const key of [...'0198', 'Guess']) await other.click(key);
      await one.sees(/01982A0B/, '.guess');
      await one.guess('0123');
      await other.guess('0132');
      await one.sees(/You won!/);
      await other.sees(/You lost/);
      await other.sees(/Verified/, '.verdict');
    });

    test('a game against the bot is played to its end, and reviewed', async ({ server }) => {
      await mei.goto(server.url);
      // A short code, since the solver gets little time on a busy machine.
      const prefs = JSON.stringify({ rules: { ...PRESETS.classic, length: 3 } });
      await mei.run((it) => localStorage.setItem('bullpen:/:prefs', it), prefs);
      await mei.reload();
      await mei.click('Play the bot');
      await mei.setSecret('930');
      await followHints(mei);
      // A loser is asked before the review shows them the secret.
      if (await mei.run(() => document.body.textContent.includes('Show the secret')))
        await mei.click('Show the secret');
      await mei.click('Review');
      await mei.sees(/720 →/, 'main');
    });

    test('a solo puzzle is solved, and follows its player to another browser', async ({
      server,
    }) => {
      await mei.goto(`${server.url}#game/codes`);
      await mei.click('Practice');
      await followHints(mei);
      const token = await mei.run(() => JSON.parse(localStorage.getItem('bullpen:/:token')));
      await jun.goto(`${server.url}#me=${token}`);
      await jun.sees(/You play as/);
      expect(await jun.address()).toBe(`${server.url}#me/done`);
      await jun.click('Back to the start');
      await jun.click('Your games');
      await jun.sees(/Practice.*Solved!/, 'a');
    });

    test('a game opens again with no server', async ({ server }) => {
      await mei.goto(`${server.url}#game/sudoku`);
      await mei.click('Practice');
      await mei.sees(/Note all/, 'button');
      const isKept = async () => {
        await navigator.serviceWorker.ready;
        const used = performance.getEntriesByType('resource').map(({ name }) => name);
        const urls = [document.baseURI, ...used.filter((url) => /\/[0-9a-f]{16}\//.test(url))];
        const found = await Promise.all(urls.map((url) => caches.match(url, { ignoreVary: true })));
        return found.every(Boolean);
      };
      await expect.poll(() => mei.run(isKept)).toBe(true);
      await server.kill();
      // Firefox's driver reloads by force, which passes the service worker by.
      await mei.goto(await mei.address());
      await mei.sees(/Offline/, '.toast');
      await mei.sees(/Note all/, 'button');
    });

    test('the computer finds a secret', async ({ server }) => {
      await mei.goto(`${server.url}#solver`);
      for (let turn = 1; ; turn++) {
        const pattern = new RegExp(`Guess ${turn}|Your secret is (\\d+)`);
        const [, found] = await mei.sees(pattern, 'h1, h2, .banner');
        if (found) return expect(found).toBe('9305');
        const [guess] = await mei.texts('form .tiles');
        const { a, b } = score(guess, '9305');
        await mei.enter(`${a}a${b}b`);
      }
    });
  });
}
