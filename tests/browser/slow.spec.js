// Friends who are seldom online together.

import { expect, test } from './support/fixtures.js';

const DAY = { 'Time for each guess': 86400 };

test.use({ graceSeconds: 1 });

test('two friends on the 1-day clock each close the page between moves, and lose nothing', async ({
  visit,
  server,
}) => {
  let mei = await visit();
  await mei.setUp('Play a friend', ['My opponent'], DAY);
  const link = await mei.invite();
  await mei.page.getByLabel('Your name').fill('Mei');
  await mei.link('Choose your secret now').click();
  await mei.sees('Choose your secret');
  await mei.enter('0123');
  await expect(mei.text('Your secret is set')).toBeVisible();
  const { room } = mei;
  await expect.poll(async () => (await server.game(room)).seats[0].name).toBe('Mei');
  const returns = { mei: await mei.leave() };

  let jun = await visit(link);
  await jun.sees(/Mei.? challenges you/);
  await jun.page.getByLabel('Your name').fill('Jun');
  await jun.button('Join').click();
  await jun.setSecret('4567');
  await jun.guess('0198');
  await jun.button('9').click({ button: 'right' });
  await jun.page.keyboard.type('01');
  // Well past the grace period, the clock alone still decides.
  await jun.page.waitForTimeout(2000);
  await expect(jun.button('Remind them')).toBeVisible();
  await expect(jun.button('Claim the win')).toBeHidden();
  returns.jun = await jun.leave();

  mei = await returns.mei(server.url);
  await expect(mei.page).toHaveTitle(/^\(1\) Your turn/);
  await mei.link(/Jun.*23 hours left.*Your turn/).click();
  await expect(mei.theirRows).toHaveText(['01982A0B']);
  await mei.guess('4675');
  await mei.leave();
  await server.kill();
  await server.start();

  jun = await returns.jun(link);
  await expect(jun.entry).toHaveValue('01');
  await expect(jun.button('9, crossed out')).toBeVisible();
  await jun.guess('23');
  await jun.leave();

  mei = await returns.mei(link);
  await mei.sees('Last chance');
  await mei.guess('4576');
  await mei.sees('You lost');
  await expect(mei.text('Verified')).toBeAttached();
  await mei.button('Rematch').click();
  await expect(mei.text('Your offer stands')).toBeVisible();
  await mei.leave();

  jun = await returns.jun(server.url);
  await jun.link(/Mei.*Wants a rematch/).click();
  await jun.sees('You won!');
  await expect(jun.myRows).toHaveText(['01982A0B', '01234A0B']);
  await jun.button('Rematch').click();
  await jun.setSecret('9876');
  await jun.leave();

  mei = await returns.mei(server.url);
  await mei.link(/Jun.*Choose your secret/).click();
  await mei.setSecret('1357');
  await mei.sees('Your turn');
});

test('a friend who is away can be reminded or stood in for, and only on their turn', async ({
  duel,
}) => {
  const { mei, jun } = await duel();
  await mei.page.setViewportSize({ width: 375, height: 553 });
  for (const code of ['1234', '2345']) {
    await mei.guess(code);
    await jun.guess(code);
  }
  await jun.page.close();
  await expect(mei.page.getByText('Away', { exact: true })).toBeVisible();
  await mei.page.waitForTimeout(1500);
  await expect(mei.page.locator('.strip')).toBeHidden();

  await mei.guess('3456');
  const choices = mei.page.locator('.strip button');
  await expect(choices).toHaveText(['Remind them', 'Let a bot play on']);
  for (const part of [...(await mei.myRows.all()), mei.button('Guess')]) {
    await expect(part).toBeInViewport({ ratio: 0.99 });
  }
  const shared = await mei.fakeShareSheet();
  await mei.button('Remind them').click();
  await expect
    .poll(() => shared)
    .toEqual([
      {
        text: `It’s your turn in our game of Bulls and Cows: ${mei.page.url()}?openExternalBrowser=1`,
      },
    ]);
});

test('a name given at home reaches the invitation that is still open', async ({ visit }) => {
  const host = await visit();
  const friend = await visit(await host.invite());
  await host.home();
  await host.page.getByLabel('Your name').fill('Mei');
  await host.link('Invitation').click();
  await friend.sees(/Mei.? challenges you/);
});

test('a host who is off sending the link cannot lose', async ({ visit }) => {
  const host = await visit();
  const friend = await visit(await host.invite());
  await host.page.close();
  await friend.button('Join').click();
  await friend.setSecret('4567');
  await friend.button('Close this room').click();
  await friend.sees('No winner');
});

test('a player whose seat a bot kept is told what it did, and keeps what they typed', async ({
  duel,
  relay,
  server,
}) => {
  const { mei, jun } = await duel({ joinAt: relay.url, secrets: ['8062', '4567'] });
  await mei.guess('1234');
  await jun.sees('Your turn');
  relay.cut();
  await jun.enter('9753');
  await mei.button('Let a bot play on').click();
  await expect(mei.theirRows.getByRole('img', { name: 'By a bot' })).toHaveCount(1);
  relay.mend();
  await expect(jun.text('a bot made 1 guess for you')).toBeVisible();
  await expect(jun.myRows.getByRole('img', { name: 'By a bot' })).toHaveCount(1);
  await expect(jun.entry).toHaveValue('9753');
  await jun.button('Close').click();
  await jun.page.reload();
  await expect(jun.myRows).toHaveCount(1);
  await expect(jun.text('a bot made')).toBeHidden();
  expect((await server.game(mei.room)).guesses).toHaveLength(2);
});

test('a secret that a bot chose is said to be the bot’s', async ({ visit }) => {
  const host = await visit();
  const link = await host.invite();
  const comeBack = await host.leave();
  const friend = await visit(link);
  await friend.button('Join').click();
  await friend.setSecret('4567');
  await friend.button('Let a bot play on').click();
  await friend.sees('Your turn');
  await expect((await comeBack(link)).text('chose your secret')).toBeVisible();
});

test('a game that a stand-in finished is listed under the person, and begins no series', async ({
  duel,
}) => {
  const { mei, jun } = await duel({ secrets: ['8062', '4567'] });
  await jun.page.close();
  await mei.guess('1234');
  await mei.button('Let a bot play on').click();
  await expect(mei.theirRows).toHaveCount(1);
  await mei.resign();
  await expect(mei.text('starts a new series')).toBeVisible();
  await mei.games();
  await mei.link(/^Jun.*A bot stood in/).click();
  await mei.button('Rematch').click();
  await mei.setSecret('0123');
  await mei.resign();
  await expect(mei.page.locator('.series strong')).toHaveText('0 – 1');
});

test('two friends play a default duel over days, one browser clears its storage, and nothing is lost', async ({
  visit,
  server,
}) => {
  let mei = await visit();
  await mei.page.getByLabel('Your name').fill('Mei');
  const link = await mei.invite();
  await expect(mei.text(/This invitation lasts a week, until \w+ \d+/)).toBeVisible();
  await mei.link('Choose your secret now').click();
  await mei.sees('Choose your secret');
  await mei.enter('0123');
  await expect(mei.text('You can close this page')).toBeVisible();
  const [{ room }, token] = [mei, await mei.token()];
  /** As Safari does after a week, from an address at which no script of the page runs. */
  const clearStorage = async ({ page }) => {
    await page.goto(`${server.url}healthz`);
    await page.evaluate(() => localStorage.clear());
  };
  await clearStorage(mei);
  const returns = [await mei.leave()];
  const jun = await visit(link);
  await jun.page.getByLabel('Your name').fill('Jun');
  await jun.button('Join').click();
  await jun.setSecret('4567');
  returns.push(await jun.leave());

  // No round leaves one code, and on each turn the grace period passes before the player is back.
  const guesses = [
    ['0189', '1098', '4567'],
    ['4589', '5498', '9854'],
  ];
  const { first } = await server.game(room);
  for (let move = 0; move < 5; move++) {
    const seat = (first + move) % 2;
    const waiter = await returns[1 - seat](link);
    await expect(waiter.page.locator('.strip button')).toHaveText([
      'Remind them',
      'Let a bot play on',
    ]);
    await expect(waiter.text('The game waits for up to a week')).toBeVisible();
    await waiter.leave();
    if (move === 2) {
      await server.kill();
      await server.start();
    }
    const mover = await returns[seat](server.url);
    await mover.link(/Your turn/).click();
    await mover.guess(guesses[seat][move >> 1]);
    if (seat === 0) await clearStorage(mover);
    await mover.leave();
  }
  const last = await returns[1 - first](link);
  await last.guess(guesses[1 - first][2]);
  await last.sees(first ? 'You won!' : 'You lost');
  await last.leave();

  // The result waits on the home screen of whoever was away, until they have seen it.
  const away = await returns[first](server.url);
  const waiting = away.page.locator('.list.waiting');
  await waiting.getByRole('link', { name: first ? /Mei.*You lost/ : /Jun.*You won/ }).click();
  await expect(away.myRows).toHaveCount(3);
  await away.home();
  await expect(away.page.locator('.friend')).toHaveCount(1);
  await expect(waiting).toBeHidden();

  mei = await returns[0](server.url);
  await expect(mei.page.getByLabel('Your name')).toHaveValue('Mei');
  expect(await mei.token()).toBe(token);
  const game = await server.game(room);
  expect(game.result).toEqual({ winner: 0, reason: 'solved' });
  const codesOf = (seat) => game.guesses.filter((it) => it.seat === seat).map((it) => it.code);
  expect([codesOf(0), codesOf(1)]).toEqual(guesses);
});

test('with a clock, no screen says that a player can leave, and the clock decides', async ({
  visit,
}) => {
  const host = await visit();
  await host.setUp('Play a friend', ['Me'], { 'Time for each guess': 600 });
  const friend = await visit(await host.invite());
  await host.link('Choose your secret now').click();
  await host.sees('Choose your secret');
  await host.enter('0123');
  await expect(
    host.text('10 minutes for each guess, and lose if that runs out, even'),
  ).toBeVisible();
  await expect(host.text(/You can close|No need to wait/)).toBeHidden();
  await host.page.close();
  await friend.button('Join').click();
  await friend.setSecret('4567');
  await expect(friend.page.locator('.strip button')).toHaveText([
    'Remind them',
    'Let a bot play on',
  ]);
  await expect(friend.text('their clock is running')).toBeVisible();
});

test('an invitation that has expired says so, and offers a new game', async ({ visit }) => {
  const host = await visit();
  await host.setUp('Play a friend', ['5 digits']);
  const friend = await visit(await host.invite());
  const { room } = friend;
  await host.button('Close this room').click();
  await friend.sees('No winner');
  // A room that ran out differs from one that was closed only by its reason.
  await friend.rewriteMessages((text) => text.replace('"resigned"', '"abandoned"'));
  await friend.sees('This invitation has expired');
  await friend.button('Start a new game').click();
  await friend.sees('Invite a friend');
  expect(friend.room).not.toBe(room);
  await expect(friend.text('5 different symbols')).toBeVisible();
});
