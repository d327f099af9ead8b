// A screen claims no more than is so.

import { expect, test } from './support/fixtures.js';

test('only a reader who saw the commitments is told that no secret changed', async ({
  duel,
  visit,
}) => {
  const { mei, jun } = await duel();
  await mei.guess('1234');
  const latecomer = await visit(`${mei.page.url()}#watch`);
  await expect(latecomer.myRows).toHaveCount(1);
  await jun.resign();
  await expect(latecomer.text('after this browser first saw')).toBeAttached();
  const reader = await visit(mei.page.url());
  await expect(reader.text('cannot tell whether a secret changed')).toBeAttached();
  for (let reloads = 0; reloads < 3; reloads++) {
    await expect(mei.text('Verified')).toBeAttached();
    await mei.page.reload();
  }
});

test('a commitment that changed is reported, however often the page is loaded', async ({
  visit,
}) => {
  const player = await visit();
  await player.rewriteMessages((text) =>
    text.includes('"finished"') ? text : text.replaceAll('"commitment":"', '"commitment":"0'),
  );
  await player.start('Practice');
  await player.resign();
  for (let reloads = 0; reloads < 3; reloads++) {
    await expect(player.text('does not match its commitment')).toBeVisible();
    await player.page.reload();
  }
});

test('a secret that differs from its commitment is reported', async ({ visit }) => {
  const player = await visit();
  await player.rewriteMessages((text) => text.replaceAll('"salt":"', '"salt":"0'));
  await player.start('Practice');
  await player.resign();
  await expect(player.text('does not match its commitment')).toBeVisible();
});

test('a puzzle played from hints earns no skill', async ({ visit }) => {
  const player = await visit();
  await player.start('Practice');
  await player.followHints();
  await player.link('Review').click();
  await expect(player.page.locator('dd').first()).toHaveText('–');
  await expect(player.page.locator('.judged').first()).toContainText('With a hint');
});

test('the loser shares their own result, and learns how the last chance was thrown', async ({
  duel,
}) => {
  const { mei, jun } = await duel();
  await mei.guess('4675');
  await jun.guess('0198');
  await mei.guess('4567');
  await jun.guess('5467');
  await jun.sees('You lost');
  const shared = await jun.fakeShareSheet({ dismissed: true });
  await jun.button('Share').click();
  const copy = jun.page.getByLabel('Text to share');
  await expect(copy).toBeVisible();
  expect(shared).toEqual([{ text: await copy.inputValue() }]);
  expect(shared[0].text.replace(/[\u2068\u2069]/g, '').split('\n')).toEqual([
    'bullpen · Bulls and Cows · Classic',
    'Jun lost to Mei · Cracked on guess 2.',
    'Guesses: Jun',
    '🔴🔴▫️▫️ 2A0B',
    '▫️▫️▫️▫️ 0A0B',
    `${jun.page.url()}?openExternalBrowser=1`,
  ]);
  await jun.button('Copy').click();
  await expect(jun.text('Copied')).toBeVisible();

  await jun.link('Review').click();
  await jun.button('Show it anyway').click();
  await expect(jun.page.locator('.judged').nth(1)).toContainText(
    /On a last chance only a win counts, and guess 1 had ruled this out. \d{4} could have won/,
  );
  await expect(jun.page.locator('.tag.wasted').last()).toHaveText('Could not win');
});

test('the turn clock goes on when the device’s clock is set back', async ({ duel }) => {
  const { mei } = await duel({ menus: { 'Time for each guess': 60 } });
  const timer = mei.page.getByRole('timer');
  await expect(timer).toHaveText(/^0:[345]\d$/);
  await mei.page.evaluate(() => {
    const { now } = Date;
    Date.now = () => now() - 7 * 60_000;
  });
  await expect(timer).not.toHaveText(await timer.textContent());
  await expect(timer).toHaveText(/^0:\d\d$/);
});

test('the help fits the screen and the rules that it is opened from', async ({ visit }) => {
  const player = await visit();
  const help = async () => {
    await player.button('How to play').click();
    const text = await player.page.getByRole('dialog').locator('.how').textContent();
    await player.page.keyboard.press('Escape');
    return text;
  };
  expect(await help()).toMatch(/A code is 4 different.*take turns.*4A0B means.*last chance/);
  await player.setUp('Practice', ['Mastermind']);
  await player.start('Practice');
  await player.sees('Your turn');
  const solo = await help();
  expect(solo).toMatch(/0 to 5, repeats allowed.*The computer hides/);
  await player.home();
  await player.setUp('Practice', ['Classic', '3 digits']);
  await player.start('Let the computer guess mine');
  await player.sees('Let the computer');
  const solver = await help();
  expect(solver).toMatch(/A code is 3 different.*You answer each guess.*3A0B means/);
  expect(solo + solver).not.toMatch(/turns to|last chance/);
});
