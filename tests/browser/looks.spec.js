import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { audit } from './support/audit.js';
import { expect, test } from './support/fixtures.js';

test.describe('axe finds no violation', () => {
  test.use({ graceSeconds: 1 });

  test('before a game', async ({ visit, server }) => {
    const host = await visit();
    await host.start('Quick match');
    await host.sees('Looking for an opponent');
    await audit(host);
    await host.page.goto(server.url);
    const link = await host.invite();
    await audit(host);
    const friend = await visit(link);
    await friend.sees('challenges you');
    await audit(friend);
    await friend.button('Join').click();
    await friend.sees('Choose your secret');
    await audit(friend);

    await host.page.goto(server.url);
    await expect(host.text('Waiting for you')).toBeVisible();
    await audit(host);
    await host.page.getByRole('button', { name: 'Settings of Play the bot' }).click();
    await host.text('Variants').click();
    await audit(host);
    await host.page.keyboard.press('Escape');
    await host.joinField();
    await host.text('Variants').waitFor();
    await audit(host);
    for (const [hash, name] of Object.entries({ games: 'Your games', privacy: 'Privacy' })) {
      await host.page.goto(`${server.url}#${hash}`);
      await host.sees(name);
      await audit(host);
    }
    for (const name of ['How to play', 'Language and settings']) {
      await host.button(name).click();
      await expect(host.text('Loading…')).toBeHidden();
      await audit(host);
      await host.page.keyboard.press('Escape');
      await expect(host.button(name)).toBeFocused();
    }
  });

  test('during and after a game', async ({ duel, visit }) => {
    const { mei, jun } = await duel();
    await mei.guess('4675');
    await jun.guess('0198');
    await mei.button('Notes').click();
    await mei.page.keyboard.type('466');
    await audit(mei);
    const watcher = await visit(mei.page.url());
    await watcher.sees(' vs ');
    await audit(watcher);
    await watcher.page.getByRole('link', { name: 'Watch' }).click();
    await audit(watcher);

    await mei.button('Notes').click();
    await mei.page.goto('about:blank');
    await jun.button('Let a bot play on').waitFor();
    await jun.page.keyboard.type('11');
    await audit(jun);
    await jun.button('Resign').click();
    await audit(jun);
    await jun.button('Keep playing').click();
    await jun.resign();
    await mei.page.goto(jun.page.url());
    await mei.sees('You won!');
    await audit(mei);
    await mei.page.getByRole('link', { name: 'Review' }).click();
    await mei.sees('Review');
    await audit(mei);
  });

  test('where the opponent or the room is missing', async ({ visit, server }) => {
    const player = await visit(`${server.url}r/K7QX2M`);
    await player.sees('no room with this code');
    await audit(player);

    // Stands for a stranger who set no secret, which the server takes a minute to decide.
    await player.rewriteMessages((text) => text.replace('"kind":"friend"', '"kind":"stranger"'));
    await player.page.getByRole('link', { name: 'Back to the start' }).click();
    await player.start('Play a friend');
    await expect(player.button('Add a bot')).toBeVisible();
    await audit(player);
    const { room } = player;
    await player.button('Find another opponent').click();
    await expect(player.page.getByText('A bot steps in')).toBeVisible();
    expect((await server.game(room)).result.winner).toBeNull();
  });

  test('in the solver', async ({ visit, server }) => {
    const player = await visit(`${server.url}#solver`);
    await player.entry.fill('0A0B');
    await audit(player);
    await player.enter('');
    await player.page.getByRole('heading', { name: 'Guess 2' }).waitFor();
    await player.enter('0A0B');
    await player.page.locator('.callout').waitFor();
    await audit(player);
  });
});

test('a hidden secret is nowhere on the screen', async ({ visit }) => {
  const player = await visit();
  await player.start('Play the bot');
  await player.button('Hide').click();
  await player.tap('8062');
  await expect(player.page.locator('.entry .tiles')).toHaveText('••••');
  await expect(player.page.locator('.key.used')).toHaveCount(0);
  await player.setSecret('');
  await expect(player.page.locator('.peek')).toContainText('••••');
  await player.page.locator('.peek').click();
  await expect(player.page.locator('.peek')).toContainText('8062');
});

test('the language follows the browser until it is switched, errors too', async ({ visit }) => {
  await (await visit(undefined, { locale: 'zh-CN' })).sees('抢先猜出对手的密码');
  const player = await visit(undefined, { locale: 'zh-TW' });
  await player.start('練習');
  await player.sees('輪到你了');
  await player.enter('1123');
  await expect(player.remark).toContainText('1 重複了');
  await player.button('語言與設定').click();
  await player.page.getByRole('radio', { name: 'English' }).click();
  await player.sees('Your turn');
  await player.page.reload();
  await expect(player.remark).toContainText('1 is repeated');
  await expect(player.page.locator('html')).toHaveAttribute('lang', 'en');
});

test('each player chooses a notation', async ({ duel }) => {
  const { mei, jun } = await duel();
  await mei.guess('4675');
  await mei.button('Language and settings').click();
  await mei.choose('Bulls and cows');
  await expect(mei.myRows).toHaveText(['46751B3C']);
  await mei.choose('Strikes and balls');
  await expect(mei.myRows).toHaveText(['46751S3B']);
  await expect(jun.theirRows).toHaveText(['46751A3B']);
});

test.describe('the first page is at most 60 KB gzipped, all from its own server', () => {
  // Its texts are the largest.
  test.use({ locale: 'ru-RU' });
  const texts = JSON.parse(readFileSync(new URL('../../client/locales/ru.json', import.meta.url)));

  async function weigh(page, server, address, button) {
    const urls = new Set([`${server.url}assets/manifest.json`]);
    // With this, the page does not fetch the next screen ahead.
    await page.addInitScript(() => {
      Object.defineProperty(navigator.connection, 'saveData', { value: true });
    });
    page.on('request', (request) => urls.add(request.url()));
    await page.goto(address);
    await expect(page.getByRole('button', { name: button }).first()).toBeVisible();
    await expect(page.getByText(texts['link.loading'])).toBeHidden();
    await page.waitForLoadState('networkidle');
    let bytes = 0;
    for (const url of urls) {
      expect(url.startsWith(server.url), url).toBe(true);
      bytes += gzipSync(await (await fetch(url)).arrayBuffer()).length;
    }
    console.log(`${address} is ${bytes} bytes gzipped, in ${urls.size} files.`);
    expect(bytes).toBeLessThanOrEqual(60_000);
  }

  test('at home', ({ page, server }) => weigh(page, server, server.url, texts['mode.friend']));

  test('from an invitation', async ({ page, server, visit }) => {
    const host = await visit(undefined, { locale: 'en-GB' });
    await weigh(page, server, await host.invite(), texts['action.join']);
  });
});
