// Old browsers.

import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from './support/fixtures.js';

// Routes do not see what a service worker fetches.
test.use({ serviceWorkers: 'block' });

const CLIENT = new URL('../../client/', import.meta.url);

/** Takes from this browser what Safari 15.0 lacks, as far as a script and a style sheet can. */
async function age(page) {
  await page.addInitScript(() => {
    for (const [owner, names] of [
      [Array.prototype, 'at findLast findLastIndex toSorted toReversed'],
      [String.prototype, 'at'],
      [Object, 'hasOwn groupBy'],
      [AbortSignal, 'timeout'],
      [HTMLFormElement.prototype, 'requestSubmit'],
      [HTMLDialogElement.prototype, 'show showModal close'],
      [Navigator.prototype, 'vibrate'],
      [window, 'structuredClone BroadcastChannel requestIdleCallback'],
    ]) {
      for (const name of names.split(' ')) delete owner[name];
    }
  });
  await page.route('**/*.css', async (route) => {
    const response = await route.fetch();
    const body = (await response.text()).replace(/(\d)(cqw|dvh)\b/g, '$1unknown');
    await route.fulfill({ response, body });
  });
  await page.reload();
}

test('a game is played without the features that Safari 15.0 lacks', async ({ visit }) => {
  const player = await visit();
  await age(player.page);
  await player.setUp('Play the bot', ['10 digits', 'Me']);
  await player.start('Play the bot');
  await player.sees('Choose your secret');
  await player.tap('8062749153');
  const tile = player.page.locator('.entry .tile').first();
  const size = await tile.evaluate((it) => Number.parseFloat(getComputedStyle(it).fontSize));
  const { width, height } = await tile.boundingBox();
  expect(size).toBeGreaterThan(16);
  expect(size).toBeLessThan(width);
  expect(height).toBeGreaterThan(width);
  await player.setSecret('');
  await player.guess('0123456789');
  await player.resign();
  await player.link('Review').click();
  await expect(player.page.locator('.judged').first()).toBeVisible();
});

test('no source uses syntax that Safari 15.0 cannot read', () => {
  const newer = {
    js: /\(\?<[=!]|\bstatic\s*\{|^(const .*= )?await |\bwith \{ type|'dialog',\s+\{/m,
    css: /:has\(|@container|@layer|color-mix|\d[dsl]vh|&|overflow-wrap: anywhere|\((width|height) [<>]/,
  };
  const files = readdirSync(CLIENT, { recursive: true }).filter((file) => /\.(js|css)$/.test(file));
  expect(files.length).toBeGreaterThan(40);
  for (const file of files) {
    const found = readFileSync(new URL(file, CLIENT), 'utf8').match(newer[file.split('.').pop()]);
    expect(found?.[0], file).toBeUndefined();
  }
});

test('a WebSocket that cannot even be made leaves a page that says so', async ({ visit }) => {
  const player = await visit();
  await player.page.addInitScript(() => {
    window.WebSocket = class extends WebSocket {
      constructor() {
        throw new DOMException('The operation is insecure.', 'SecurityError');
      }
    };
  });
  await player.page.reload();
  await expect(player.text('its WebSocket does not get through')).toBeVisible();
  await player.sees('Crack their code');
});

test('a browser that is too old is told which are new enough', async ({ page, server }) => {
  const warning = page.getByText('It needs iOS or Safari 15');
  await page.goto(server.url);
  await page.getByRole('heading', { level: 1 }).waitFor();
  await expect(warning).toBeHidden();

  await page.route('**/main.js', (route) =>
    route.fulfill({ contentType: 'text/javascript', body: 'class { unreadable' }),
  );
  await page.reload();
  await expect(warning).toBeVisible();

  await page.unrouteAll();
  await page.addInitScript(() => {
    CSS.supports = () => false;
  });
  await page.reload();
  await expect(warning).toBeVisible();
  await expect(page.locator('#app')).toBeEmpty();
});

test('no module imports itself by way of others', () => {
  const visit = (file, path) => {
    expect(path, `${[...path, file].join(' → ')}`).not.toContain(file);
    if (done.has(file)) return;
    const source = readFileSync(new URL(file), 'utf8');
    for (const [, target] of source.matchAll(/^(?:import|export|\}).* from '(.+)';$/gm)) {
      visit(new URL(target, file).href, [...path, file]);
    }
    done.add(file);
  };
  const done = new Set();
  for (const file of readdirSync(CLIENT, { recursive: true })) {
    if (file.endsWith('.js')) visit(new URL(file, CLIENT).href, []);
  }
  expect(done.size).toBeGreaterThan(40);
});
