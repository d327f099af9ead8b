import { expect, test } from './support/fixtures.js';
import { Player } from './support/player.js';

test('two friends duel through the link, and the other starts the rematch', async ({ duel }) => {
  const { mei, jun } = await duel();
  await expect(mei.page).toHaveTitle(/Your turn/);
  await expect(jun.page).not.toHaveTitle(/Your turn/);

  await mei.guess('4675');
  await expect(jun.theirRows).toHaveText(['46751A3B']);
  await jun.tap('0198');
  await jun.button('Guess').click();
  await expect(mei.theirRows).toHaveText(['01982A0B']);
  await mei.guess('4567');
  await jun.sees('Last chance');
  await jun.guess('0132');

  await mei.sees('You won!');
  await jun.sees('You lost');
  await jun.button('Show the secret').click();
  await expect(jun.page.locator('.secrets .tiles')).toHaveText(['4567', '0123']);
  await expect(jun.text('Verified')).toBeHidden();
  await jun.text('Was it fair?').click();
  await expect(jun.text('Verified')).toBeVisible();
  await expect(jun.page.locator('.series strong')).toHaveText('0 – 1');

  const first = mei.room;
  await mei.button('Rematch').click();
  await expect(jun.page.getByText('wants a rematch')).toBeVisible();
  await jun.button('Rematch').click();
  await mei.setSecret('9876');
  await jun.setSecret('1357');
  expect(mei.room).not.toBe(first);
  await jun.guess('9876');
  await mei.guess('1357');
  await mei.sees('A draw');
  await expect(mei.page.locator('.series')).toContainText(/Draws: 1.*1 – 0/);
});

test('opening a link takes no seat, and a name stays text', async ({ visit, server }) => {
  const host = await visit();
  await host.page.getByLabel('Your name').fill('<b>Mei</b>');
  const link = await host.invite();
  await expect(host.text('works only on this computer')).toBeVisible();
  await expect(host.text('--listen 0.0.0.0')).toBeVisible();
  const qr = host.page.getByRole('img', { name: 'QR code' });
  await expect.poll(() => qr.evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);

  const preview = await visit(link);
  await preview.sees('<b>Mei</b>');
  await expect(preview.page.getByText('4 different symbols from 0 to 9 · No clock')).toBeVisible();
  await preview.page.reload();
  await preview.sees('challenges you');
  expect((await server.game(host.room)).seats[1]).toBeNull();
});

test('a host who left to send the link resumes from the list of games', async ({
  visit,
  server,
}) => {
  const host = await visit();
  const link = await host.invite();
  await host.page.goto('about:blank');
  const friend = await visit();
  await friend.joinBy(` ${link.slice(-6).toLowerCase()} `);
  await friend.sees('challenges you');
  await friend.button('Join').click();
  await friend.setSecret('4567');

  await host.page.goto(server.url);
  await host.page.getByRole('link', { name: 'Choose your secret' }).click();
  await host.setSecret('0123');
  await expect(friend.page.getByText('Online')).toBeVisible();
});

test('a third person watches without seeing a secret', async ({ duel, visit }) => {
  const { mei } = await duel();
  const watcher = await visit(mei.page.url());
  await watcher.page.getByRole('link', { name: 'Watch' }).click();
  await mei.guess('8945');
  await expect(watcher.myRows).toHaveText(['89450A2B']);
  await expect(watcher.page.locator('body')).not.toContainText(/0123|4567/);
  await mei.resign();
  await watcher.sees(/Jun.? won/);
});

test('a second tab stays in step, and the first can close', async ({ duel }) => {
  const { mei, jun } = await duel();
  const tab = new Player(await mei.page.context().newPage());
  await tab.page.goto(mei.page.url());
  await tab.guess('1234');
  await expect(mei.myRows).toHaveText(['12340A1B']);
  await mei.button('9').click({ button: 'right' });
  await expect(tab.button('9, crossed out')).toBeVisible();
  await mei.page.close();
  await jun.guess('5678');
  await tab.guess('2345');
  await expect(jun.page.getByText('Online')).toBeVisible();
});

test('the clock runs down and ends the game', async ({ duel }) => {
  const { mei, jun } = await duel({ menus: { 'Time for each guess': 15 } });
  await expect(mei.page.getByRole('timer')).toHaveText(/0:0\d/);
  await jun.sees('You won!');
  await expect(jun.page.getByText('ran out of time')).toBeVisible();
});

test('strangers are paired, also after cancelling once', async ({ visit }) => {
  const [one, other] = [await visit(), await visit()];
  await one.start('Quick match');
  await expect(one.page.getByText('A bot steps in')).toBeVisible();
  await expect(one.text('Nobody else is waiting')).toBeVisible();
  await one.button('Cancel').click();
  await one.start('Quick match');
  await other.start('Quick match');
  await one.setSecret('0123');
  await other.setSecret('4567');
  expect(one.room).toBe(other.room);
});
