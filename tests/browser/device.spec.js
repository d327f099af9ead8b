// One player on several devices, and the installed page.

import { AxeBuilder } from '@axe-core/playwright';
import { expect, test } from './support/fixtures.js';
import { Player } from './support/player.js';

const tokenOf = ({ page }) =>
  page.evaluate(() => JSON.parse(localStorage.getItem('bullpen:/:token')));

const linkOf = async (player, server) => `${server.url}#me=${await tokenOf(player)}`;

async function audit({ page }) {
  for (const colorScheme of ['dark', 'light']) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator('html')).toHaveAttribute('data-theme', colorScheme);
    expect((await new AxeBuilder({ page }).setLegacyMode().analyze()).violations).toEqual([]);
  }
  await expect(page.locator('#app')).not.toContainText('device.');
}

test('a link carries a player to a new browser, and is in no request and no history', async ({
  duel,
  visit,
  server,
}) => {
  const { mei, jun } = await duel();
  const token = await tokenOf(mei);
  const other = await visit();
  const addresses = [];
  for (const { page } of [mei, other]) page.on('request', (it) => addresses.push(it.url()));
  await mei.page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await mei.button('Language and settings').click();
  await mei.link('Play on another device').click();
  await mei.button('Copy my link').click();
  await expect(mei.text('Copied')).toBeVisible();
  const link = await mei.page.evaluate(() => navigator.clipboard.readText());
  expect(link).toBe(`${server.url}#me=${token}&name=Mei`);
  expect(await mei.page.content()).not.toContain(token);
  await mei.button('Show the QR code').click();
  await expect(mei.page.getByRole('img', { name: 'QR code of your link' })).toBeVisible();
  await audit(mei);

  await other.page.goto('about:blank');
  await other.page.goto(link);
  await other.sees(/You play as .?Mei.? here/);
  await other.link('Back to the start').click();
  await expect(other.page.getByLabel('Your name')).toHaveValue('Mei');
  await other.link(/Jun/).click();
  await other.guess('4675');
  await expect(jun.theirRows).toHaveText(['46751A3B']);

  const devtools = await other.page.context().newCDPSession(other.page);
  const { entries } = await devtools.send('Page.getNavigationHistory');
  expect(addresses).toContain(`${server.url}api/qr`);
  expect([...addresses, ...entries.map(({ url }) => url)].join()).not.toContain(token);
});

test('a browser with games asks first, and its other tabs and drafts do not stay behind', async ({
  duel,
  server,
}) => {
  const { mei, jun } = await duel();
  const [link, own] = [await linkOf(mei, server), await tokenOf(jun)];
  await jun.page.keyboard.type('98');
  await expect(jun.entry).toHaveValue('98');
  const tab = new Player(await jun.page.context().newPage());
  await tab.page.goto(link);
  await tab.sees(/Play as .?Mei.? here\?/);
  await expect(tab.button(/Copy the link of .?Jun/)).toBeVisible();
  await audit(tab);
  await tab.button('Cancel').click();
  await tab.sees('Crack their code');
  expect(await tokenOf(tab)).toBe(own);

  await tab.page.goto(link);
  await tab.button('Change player').click();
  await tab.sees(/You play as .?Mei/);
  await jun.sees('Your turn');
  await expect(jun.entry).toHaveValue('');
});

test('a link that is cut short, mistyped or cannot be checked changes nothing', async ({
  visit,
  server,
}) => {
  const [mei, jun] = [await visit(), await visit()];
  await expect.poll(() => tokenOf(mei)).toBeTruthy();
  await expect.poll(() => tokenOf(jun)).toBeTruthy();
  const [link, own] = [await linkOf(mei, server), await tokenOf(jun)];
  for (const bad of [link.slice(0, -1), link.slice(0, -1) + (link.endsWith('0') ? '1' : '0')]) {
    await jun.page.goto(bad);
    await expect(jun.text('part of it is missing')).toBeVisible();
    expect(jun.page.url()).toBe(`${server.url}#me`);
    await jun.button('Back to the start').click();
    await jun.sees('Crack their code');
  }
  // Its screen is loaded by now.
  await server.kill();
  await jun.page.goto(`${link}。`);
  await expect(jun.text('could not check the link')).toBeVisible();
  expect(await tokenOf(jun)).toBe(own);

  await server.start();
  await jun.button('Try again').click();
  await jun.sees('You play as');
  expect(await tokenOf(jun)).toBe(await tokenOf(mei));
});

test('a full room tells how to get one’s own seat, and a pasted link leads to it', async ({
  duel,
  visit,
  server,
}) => {
  const { mei } = await duel();
  const other = await visit(mei.page.url().replace('127.0.0.1', 'lan.test'));
  await expect(other.text('Is one of these seats yours?')).toBeVisible();
  await audit(other);
  await other.page.getByLabel('Paste your link').fill(`Mine: ${await linkOf(mei, server)} bye`);
  await other.button('Use this link').click();
  await other.guess('4675');
  await expect(mei.myRows).toHaveText(['46751A3B']);
});

test('a browser that stores nothing says that it cannot take a player', async ({
  visit,
  server,
}) => {
  const [mei, other] = [await visit(), await visit()];
  await mei.invite();
  await other.page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException('', 'QuotaExceededError');
    };
  });
  await other.page.goto(await linkOf(mei, server));
  await expect(other.text('cannot remember a player')).toBeVisible();
});

test('saving the link is offered after a game with a friend, until it is saved or declined', async ({
  duel,
}) => {
  const { mei, jun } = await duel();
  await mei.guess('4675');
  await mei.resign();
  await jun.fakeShareSheet({ dismissed: true });
  await jun.link('Save my link').click();
  await jun.sees('Play on another device');
  await jun.button('Send to myself').click();
  await jun.page.getByRole('dialog').waitFor();
  await jun.page.goBack();
  await jun.link('Save my link').click();
  await jun.button('Send to myself').click();
  await jun.page.getByRole('dialog').getByRole('button', { name: 'Copy' }).click();
  await jun.text('Copied').waitFor();
  await jun.page.goBack();
  await jun.sees('You won');
  await expect(jun.text('Keep your games')).toBeHidden();

  await mei.button('No, thanks').click();
  await expect(mei.text('Keep your games')).toBeHidden();
  await mei.page.reload({ waitUntil: 'networkidle' });
  await mei.sees('You lost');
  await expect(mei.text('Keep your games')).toBeHidden();
});

test('persistent storage is asked for once there is a game to lose', async ({ visit }) => {
  const player = await visit();
  await player.page.evaluate(() => {
    window.asked = 0;
    navigator.storage.persist = async () => ++window.asked;
  });
  await player.invite();
  await player.button('Add a bot').click();
  await player.setSecret('0123');
  expect(await player.page.evaluate(() => window.asked)).toBe(1);
});

test('under a sub-path the page is installable, and a preview’s image is found', async ({
  visit,
  nginx,
}) => {
  const host = await visit(nginx.url);
  const { page } = await visit(await host.invite());
  const devtools = await page.context().newCDPSession(page);
  const { manifest, errors, url, data } = await devtools.send('Page.getAppManifest');
  expect(errors).toEqual([]);
  expect(manifest).toMatchObject({ id: nginx.url, startUrl: nginx.url, scope: nginx.url });
  const images = [
    ...JSON.parse(data).icons.map(({ src }) => new URL(src, url).href),
    await page.locator('[rel=apple-touch-icon]').evaluate((link) => link.href),
    await page.locator('[property="og:image"]').getAttribute('content'),
  ];
  const measure = async (src) => {
    const image = Object.assign(new Image(), { src });
    await image.decode();
    return image.naturalWidth;
  };
  const widths = await Promise.all(images.map((src) => page.evaluate(measure, src)));
  expect(widths).toEqual([192, 512, 512, 180, 1200]);
});

for (const [locale, start, label, sentence, query, title] of [
  ['en-GB', 'Play a friend', 'Share', 'Can you crack', '?', 'challenges you'],
  ['zh-TW', '和朋友對戰', '分享', '猜得出我的密碼嗎', '?lang=zh-Hant&', '向你下戰帖'],
  ['zh-CN', '好友对战', '分享', '猜得出我的密码吗', '?lang=zh-Hans&', '向你发起挑战'],
]) {
  test(`an invite from ${locale} is worded and previewed in that language, and leaves LINE`, async ({
    visit,
    server,
  }) => {
    const host = await visit(undefined, { locale });
    const shared = await host.fakeShareSheet();
    await host.start(start);
    await host.button(label).click();
    await expect.poll(() => shared).toHaveLength(1);
    const link = `${server.url}r/${host.room}${query}openExternalBrowser=1`;
    expect(shared[0].text).toContain(sentence);
    expect(shared[0].text.split(' ').pop()).toBe(link);
    const copied = await host.page.locator('.ticket input').inputValue();
    expect(copied.includes('openExternalBrowser')).toBe(locale === 'zh-TW');

    const friend = await visit(link);
    await friend.sees('challenges you');
    const tag = friend.page.locator('[property="og:title"]');
    await expect(tag).toHaveAttribute('content', new RegExp(title));
  });
}

const cookieOf = async ({ page }) => (await page.context().cookies()).map(({ value }) => value);

test('the cookie follows a change of player, and goes with forgetting, as a closed browser’s name does', async ({
  visit,
  server,
}) => {
  const phone = await visit();
  await phone.page.getByLabel('Your name').fill('Mei');
  await phone.invite();
  const token = await phone.token();
  await expect.poll(() => cookieOf(phone)).toEqual([token]);
  const laptop = await visit();
  await expect.poll(() => cookieOf(laptop)).toEqual([await laptop.token()]);
  await laptop.page.goto(`${server.url}#me=${token}`);
  await laptop.sees(/You play as .?Mei/);
  expect(await cookieOf(laptop)).toEqual([token]);
  await laptop.home();
  await expect(laptop.link('Invitation')).toBeVisible();
  const reopen = await laptop.leave();

  await phone.page.goto(`${server.url}#privacy`);
  await expect(phone.text('One cookie holds a copy')).toBeVisible();
  await phone.button('Forget me').click();
  await phone.button('Erase for good').click();
  for (const browser of [phone, await reopen(server.url)]) {
    await browser.sees('You have been forgotten');
    expect(await browser.token()).not.toBe(token);
    expect(await cookieOf(browser)).not.toContain(token);
    expect(await browser.page.evaluate(() => JSON.stringify(localStorage))).not.toContain('Mei');
  }
});

test('a browser with only the cookie is no new player while the cookie cannot be asked for', async ({
  visit,
  server,
}) => {
  const player = await visit();
  const token = await player.token();
  await expect.poll(() => cookieOf(player)).toEqual([token]);
  await player.page.goto(`${server.url}healthz`);
  await player.page.evaluate(() => localStorage.clear());
  await player.page.route('**/api/me', (route) => route.abort(), { times: 1 });
  await player.page.goto(server.url);
  expect(await player.token()).toBe(token);
});
