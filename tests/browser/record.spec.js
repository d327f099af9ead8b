import { audit } from './support/audit.js';
import { expect, test } from './support/fixtures.js';

const allTime = (player) => player.page.locator('.all-time strong');
const friend = (player) => player.page.locator('.friend');

test('a challenge reaches the friend’s home screen, and the score adds up', async ({ duel }) => {
  const { mei, jun } = await duel();
  await jun.resign();
  await expect(allTime(mei)).toHaveText('1 – 0');
  await expect(mei.page.getByRole('button', { name: /Rematch|Challenge/ })).toHaveCount(1);
  for (const player of [mei, jun]) await player.home();
  await expect(friend(mei)).toContainText(/Jun.*1 – 0/);
  await friend(mei).click();
  await mei.setSecret('1357');
  const { room } = mei;

  await jun.link(/Mei.*Challenges you/).click();
  await jun.sees(/Mei.* challenges you/);
  await expect(allTime(jun)).toHaveText('0 – 1');
  await audit(jun);
  await jun.link('Accept').click();
  await jun.setSecret('2468');
  await jun.sees('Your turn');
  await jun.home();
  await friend(jun).click();
  await jun.sees('Your turn');
  expect(jun.room, 'a tap leads to the game that the two have').toBe(room);
  await mei.resign();
  for (const player of [mei, jun]) await expect(allTime(player)).toHaveText('1 – 1');
});

test('the record shows a duel, and a declined challenge is not sent again', async ({ duel }) => {
  const { mei, jun } = await duel({ names: ['Mei', '<b>Jun'] });
  await mei.guess('4576');
  await jun.guess('8901');
  await mei.guess('4567');
  await jun.guess('8902');
  await mei.sees('You won!');
  await mei.games();
  const row = (text) => mei.page.locator('.scores li', { hasText: text });
  await expect(row('<b>Jun')).toContainText('Won 1, lost 0, drawn 0');
  await expect(row('Classic')).toContainText(/2\.00.*Best play: 5\.21/);
  await expect(
    mei.page.getByRole('img', { name: /^Guesses lost in each game.*\d$/ }),
  ).toBeVisible();
  await audit(mei);

  await row('Jun').getByRole('button').click();
  await mei.sees('Choose your secret');
  await jun.home();
  await jun.link(/Mei.*Challenges you/).click();
  await jun.button('Decline').click();
  await expect(mei.text('The challenge was not accepted')).toBeVisible();
  await expect(jun.text('Challenges you')).toHaveCount(0);
  await mei.games();
  await row('Jun').getByRole('button').click();
  await expect(mei.text('Try tomorrow')).toBeVisible();
  await expect(row('Jun')).toContainText('Won 1, lost 0, drawn 0');
});

test('a new player’s record is empty, and then has their daily streak', async ({
  visit,
  server,
}) => {
  const [scout, mei] = [await visit(), await visit(`${server.url}#record`)];
  await expect(mei.text('Finish a game')).toBeVisible();
  await scout.start('Daily puzzle');
  await scout.button('Give up').click();
  await scout.page.getByRole('dialog').getByRole('button', { name: 'Give up' }).click();
  await scout.sees('Not solved');
  const secret = await scout.page.locator('main .tiles').first().getAttribute('aria-label');
  await mei.home();
  await mei.start('Daily puzzle');
  await mei.button('Guess').waitFor();
  await mei.enter(secret.replaceAll(' ', ''));
  await expect(mei.page.locator('.figures')).toContainText('Streak1 day');
  await mei.games();
  await expect(mei.page.locator('.card', { hasText: 'Daily streaks' })).toContainText('1 day');
  await mei.link(/^1 guess/).click();
  await mei.sees('Solved');
});

test('a withdrawn challenge is not called a loss, and another can follow', async ({ duel }) => {
  const { mei, jun } = await duel();
  await jun.resign();
  await mei.sees('You won!');
  for (const player of [mei, jun]) await player.home();
  await friend(mei).click();
  await expect(jun.link(/Mei.*Challenges you/)).toBeVisible();
  const { room } = mei;
  await mei.button('Withdraw the challenge').click();
  const dialog = mei.page.getByRole('dialog');
  await expect(dialog).toContainText('counts for nobody');
  await dialog.getByRole('button', { name: 'Withdraw the challenge' }).click();
  await expect(jun.text('Waiting for you')).toBeHidden();
  await expect(mei.text('Waiting for you')).toBeHidden();
  await expect(friend(mei)).toContainText('1 – 0');
  await friend(mei).click();
  await mei.sees('Choose your secret');
  expect(mei.room).not.toBe(room);
});

test('a name typed after the first game is used on a second device, in a rematch and in a challenge', async ({
  duel,
  visit,
  server,
}) => {
  const { mei, jun } = await duel({ names: ['', 'Jun'] });
  const rename = async (name) => {
    await mei.home();
    await mei.page.getByLabel('Your name').fill(name);
  };
  const seated = () => server.game(mei.room).then(({ seats }) => seats.map((seat) => seat.name));
  await mei.resign();
  await mei.sees('You lost');
  await rename('美 & Mei');
  await mei.page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await mei.page.goto(`${server.url}#device`);
  await mei.button('Show the QR code').click();
  await expect(mei.page.getByRole('img', { name: 'QR code of your link' })).toBeVisible();
  await mei.button('Copy my link').click();
  await expect(mei.text('Copied')).toBeVisible();
  const laptop = await visit();
  await laptop.joinBy(`Mine: ${await mei.page.evaluate(() => navigator.clipboard.readText())}`);
  await laptop.sees(/You play as .?美 & Mei/);
  expect(await laptop.token()).toBe(await mei.token());

  await jun.button('Rematch').click();
  await mei.home();
  await mei.link('Wants a rematch').click();
  await mei.button('Rematch').click();
  await mei.sees('Choose your secret');
  await expect.poll(seated).toEqual(['美 & Mei', 'Jun']);
  await mei.resign();
  await jun.sees('You won!');

  await rename('May');
  await jun.home();
  await friend(jun).click();
  await mei.link('Challenges you').click();
  await mei.sees('challenges you');
  await expect.poll(seated).toEqual(['Jun', 'May']);
});
