// The page with no network, and across an upgrade of the server.

import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { audit } from './support/audit.js';
import { movesIn, Sprinter } from './support/fast.js';
import { expect, test } from './support/fixtures.js';
import { Server } from './support/server.js';

/** Waits until the worker is there and has all that the page has used, and then empties the browser's own cache. */
async function kept({ page }) {
  const missing = async () => {
    await navigator.serviceWorker.ready;
    const used = performance.getEntriesByType('resource').map(({ name }) => name);
    const urls = [document.baseURI, ...used.filter((url) => /assets\/[0-9a-f]{16}\//.test(url))];
    const found = await Promise.all(urls.map((url) => caches.match(url, { ignoreVary: true })));
    return urls.filter((_, i) => !found[i]);
  };
  await expect.poll(() => page.evaluate(missing)).toEqual([]);
  await (await page.context().newCDPSession(page)).send('Network.clearBrowserCache');
}

test('a second visit asks the server for no file again', async ({ visit, server }) => {
  // With no service worker, as on plain http.
  const player = await visit(server.url, { serviceWorkers: 'block' });
  async function filesToKeypad() {
    await player.start('Play the bot');
    await player.sees('Choose your secret');
    const all = await player.page.evaluate(() =>
      performance.getEntriesByType('resource').map((entry) => entry.toJSON()),
    );
    return all.filter(({ name }) => /\.(js|css)$|en\.json$/.test(name));
  }
  const first = (await filesToKeypad()).map(({ name }) => name);
  await player.page.goto(server.url);
  const again = (await filesToKeypad()).filter(({ name }) => first.includes(name));
  expect(again.length).toBeGreaterThan(5);
  expect(again.filter(({ transferSize }) => transferSize > 0)).toEqual([]);
});

test('with no network the page opens, and says so', async ({ visit, relay }) => {
  const player = await visit(relay.url);
  await kept(player);
  relay.cut();
  await player.page.reload();
  await expect(player.text('Play the bot')).toBeVisible();
  await expect(player.offline).toHaveText('Offline. Reconnecting…');
  await player.page.goto(`${relay.url}#privacy`);
  await player.sees('The server cannot be reached');
  await audit(player);
  await player.page.goto(`${relay.url}r/ZZZZZZ`);
  await expect(player.offline).toBeVisible();
  await audit(player);
});

test('with no network the home screen lists the games as they were', async ({ visit, relay }) => {
  const player = await visit(relay.url);
  await player.setUp('Play the bot', ['Me', '5 digits']);
  await player.start('Play the bot');
  await player.setSecret('01234');
  await player.guess('56789');
  await player.home();
  await expect(player.link(/Medium bot/)).toBeVisible();
  await kept(player);
  relay.cut();
  await player.page.reload();
  await expect(player.offline).toBeVisible();
  await player.link(/Medium bot/).click();
  await expect(player.button('Guess')).toBeVisible();

  // Also when the lists are read before Home first looks for today's puzzle.
  await player.page.reload();
  await expect(player.button('Guess')).toBeVisible();
  await player.home();
  await expect(player.link(/Medium bot/)).toBeVisible();
  expect(await player.page.evaluate(() => localStorage['bullpen:/:lists'])).toContain('medium');
});

test.describe('across an upgrade', () => {
  test.use({
    // The server lays this folder over its client, so a file there makes another build.
    async server({ folder }, use) {
      const server = new Server(folder, [], { CLIENT_OVERLAY: join(folder, 'client') });
      await server.start();
      await use(server);
      await server.kill();
    },
  });

  /** Changes the code that every page runs, and the texts that only a game fetches. */
  function edit(folder) {
    for (const [path, from, to] of [
      ['views/app.js', "mascot(), 'bullpen'", "mascot(), 'bullpen two'"],
      ['games/slide/locales/en.json', 'Slide the tiles into order.', 'Slide them anew.'],
    ]) {
      const [source, copy] = [
        new URL(`../../client/${path}`, import.meta.url),
        join(folder, 'client', path),
      ];
      mkdirSync(dirname(copy), { recursive: true });
      writeFileSync(copy, readFileSync(source, 'utf8').replace(from, to));
    }
  }

  const versionsIn = (urls) => new Set(urls.flatMap((url) => url.match(/[0-9a-f]{16}/) ?? []));

  test('a debug build shows an edit at a reload', async ({ visit, folder }) => {
    const player = await visit();
    await kept(player);
    edit(folder);
    await player.page.reload();
    await expect(player.link('bullpen two')).toBeVisible();
  });

  test('an open page moves to the new version whole, and keeps only that', async ({
    visit,
    server,
    folder,
  }) => {
    const player = await visit();
    const { page } = player;
    await Sprinter.practise(player, 'slide');
    const game = page.url();
    await player.home();
    await kept(player);
    const old = await page.locator('script[type=module]').evaluate(({ src }) => src);

    await server.kill();
    edit(folder);
    await server.start();
    await expect(player.link('bullpen two')).toBeVisible();
    expect((await fetch(old)).status).toBe(404);
    const held = async () =>
      (await (await caches.open(document.baseURI)).keys()).map((it) => it.url);
    const used = () => performance.getEntriesByType('resource').map(({ name }) => name);
    await expect.poll(async () => versionsIn([old, ...(await page.evaluate(held))]).size).toBe(2);
    await expect.poll(async () => versionsIn(await page.evaluate(held)).size).toBe(1);
    expect(versionsIn(await page.evaluate(held))).not.toEqual(versionsIn([old]));
    expect(await page.evaluate(used)).not.toContain(old);

    // The game was opened only in the old version, and now opens offline in the new one.
    await kept(player);
    await server.kill();
    await page.goto(game);
    await expect(player.remark).toHaveText('Slide them anew.');
    expect(versionsIn(await page.evaluate(used)).size).toBe(1);
  });

  test('a page that opened offline in the old version leaves it, and loses no move', async ({
    visit,
    server,
    folder,
  }) => {
    const player = await visit();
    const sprinter = await Sprinter.practise(player, '2048');
    await kept(player);
    await server.kill();
    await sprinter.reload();
    await sprinter.move(5);
    edit(folder);
    await server.start();
    await expect(player.link('bullpen two')).toBeVisible();
    await expect.poll(() => movesIn(server, sprinter.room)).toBe(5);
  });
});

for (const game of ['slide', '2048']) {
  test(`${game} plays on with no network, over a reload and Back`, async ({
    visit,
    relay,
    server,
  }) => {
    const player = await visit(relay.url);
    const sprinter = await Sprinter.practise(player, game);
    await sprinter.move(3);
    await expect.poll(() => movesIn(server, sprinter.room)).toBe(3);
    await kept(player);
    relay.cut();
    await sprinter.move(2);
    const board = await sprinter.board();
    await sprinter.reload();
    expect(await sprinter.board()).toBe(board);
    await sprinter.move(4);
    await player.home();
    await player.page.goBack();
    await sprinter.arena.waitFor();
    await sprinter.move(1);
    relay.mend();
    await expect.poll(() => movesIn(server, sprinter.room)).toBe(10);
  });
}

test('a Sudoku plays on with no network, and a duel shows as it was', async ({
  visit,
  relay,
  server,
}) => {
  const player = await visit(relay.url);
  const { page } = player;
  await player.start('Play the bot');
  await player.setSecret('0123');
  await player.guess('4567');
  const duel = page.url();
  await player.home();
  await player.play('sudoku', 'Practice');
  await page.getByRole('grid').waitFor();
  await kept(player);
  relay.cut();
  await page.reload();
  await page.locator('.sudoku .empty').first().click();
  await page.keyboard.press('7');
  await page.reload();
  await expect(page.locator('.sudoku .written')).toHaveText(['7']);
  const { room } = player;

  await page.goto(duel);
  await expect(player.myRows.first()).toContainText('4567');
  await expect(player.offline).toBeVisible();
  relay.mend();
  await expect.poll(() => movesIn(server, room)).toBe(1);
});
