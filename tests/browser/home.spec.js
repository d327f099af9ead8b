import { audit } from './support/audit.js';
import { Racer } from './support/crowd.js';
import { expect, NOON, test } from './support/fixtures.js';

/** Has `host` win a duel against a new player. Both go on following its room. */
async function beat(host, server, name, settings = {}) {
  const other = await Racer.connect(server, name);
  const { room } = await host.ask({ type: 'create', ...settings }, 'room');
  await other.ask({ type: 'join', room }, 'room');
  other.socket.send('{"type":"resign"}');
  await expect.poll(async () => (await server.game(room)).phase).toBe('finished');
  await host.ask({ type: 'ping' }, 'pong');
  await other.ask({ type: 'ping' }, 'pong');
  return { other, room };
}

/** Counts the tones and vibrations that the page starts. */
async function listen({ page }) {
  await page.evaluate(() => {
    window.alerts = { tones: 0, vibrations: 0 };
    OscillatorNode.prototype.start = () => window.alerts.tones++;
    OscillatorNode.prototype.stop = () => {};
    navigator.vibrate = () => window.alerts.vibrations++;
  });
  return () => page.evaluate(() => window.alerts);
}

test('the list follows a game without a reload', async ({ visit }) => {
  const mei = await visit();
  await mei.setUp('Play a friend', ['My opponent']);
  const link = await mei.invite();
  await mei.link('Choose your secret now').click();
  await mei.sees('Choose your secret');
  await mei.enter('0123');
  await expect(mei.text('Your secret is set')).toBeVisible();
  await mei.home();
  const row = mei.page.locator('.game');
  await expect(row).toHaveText(/Invitation.*Not joined yet/);

  const jun = await visit(link);
  await jun.page.getByLabel('Your name').fill('Jun');
  await jun.button('Join').click();
  await jun.setSecret('4567');
  await expect(row).toHaveText(/Jun.*Their turn/);
  await jun.guess('1234');
  await expect(mei.page.locator('.waiting .game')).toHaveText(/Jun.*Your turn/);
  await expect(mei.page).toHaveTitle(/^\(1\) Your turn/);
  await jun.resign();
  await expect(row).toHaveText(/You won!/);
  await jun.button('Rematch').click();
  await expect(mei.page.locator('.waiting .game')).toHaveText(/Wants a rematch/);
});

test('a turn elsewhere shows, sounds and vibrates, unless those are turned off', async ({
  duel,
}) => {
  const { mei, jun } = await duel();
  await mei.guess('1234');
  await mei.home();
  await mei.start('Practice');
  await mei.sees('Your turn');
  const alerts = await listen(mei);
  const badge = mei.link('Your turn in another game');
  await expect(badge).toBeHidden();
  await jun.guess('5678');
  await expect(mei.page).toHaveTitle(/^\(1\)/);
  expect(await alerts()).toEqual({ tones: 1, vibrations: 1 });

  await badge.click();
  await expect(mei.theirRows).toHaveCount(1);
  await mei.guess('2345');
  await mei.button('Language and settings').click();
  for (const label of ['Play a sound', 'Vibrate']) await mei.page.getByLabel(label).uncheck();
  await mei.page.keyboard.press('Escape');
  await mei.home();
  await jun.guess('6789');
  await expect(mei.page).toHaveTitle(/^\(1\)/);
  expect(await alerts()).toEqual({ tones: 1, vibrations: 1 });
});

test.describe('with many games', () => {
  test.use({ serverFlag: '--no-rate-limits' });

  test('each can be reached and dismissed, and untouched puzzles are left out', async ({
    visit,
  }) => {
    const player = await visit();
    await player.start('Practice');
    await player.sees('Your turn');
    await player.home();
    await player.page.evaluate(async () => {
      const socket = new WebSocket(`ws://${location.host}/ws`);
      await new Promise((onopen) => Object.assign(socket, { onopen }));
      const token = JSON.parse(localStorage.getItem('bullpen:/:token'));
      const [create, resign] = [{ type: 'create' }, { type: 'resign' }];
      const games = Array(23).fill([create, resign, create]).flat();
      for (const request of [{ type: 'hello', token }, ...games])
        socket.send(JSON.stringify(request));
    });
    await player.link('Your games').click();
    const [open, past] = ['Not joined yet', 'No winner'].map((name) => player.link(name));
    await expect(open).toHaveCount(23);
    await player.page.reload();
    await expect(open).toHaveCount(23);
    await expect(past).toHaveCount(5);
    await player.button('Show older games').click();
    await expect(past).toHaveCount(20);
    await player.button('Show older games').click();
    await expect(past).toHaveCount(23);
    await expect(player.link(/^Practice/)).toHaveCount(0);

    await player.page.getByRole('button', { name: 'Remove from the list' }).first().click();
    await player.button('Remove').click();
    await expect(open).toHaveCount(22);
    await expect(past).toHaveCount(23);
  });

  test('a rematch offer on a game older than the 20 newest is at home after a reload', async ({
    visit,
    server,
  }) => {
    const player = await visit();
    const mei = await Racer.connect(server, 'Mei', await player.token());
    const { other, room } = await beat(mei, server, 'Jun');
    for (let i = 0; i < 21; i += 1) await beat(mei, server, `Other ${i}`);
    const { finished } = await mei.ask({ type: 'history' }, 'history');
    expect(finished.map((game) => game.room)).not.toContain(room);
    await other.ask({ type: 'rematch' }, 'room');
    await player.page.reload();
    await expect(player.page.locator('.waiting .game')).toHaveText([/Jun.*Wants a rematch/]);
  });

  for (const locale of ['en-GB', 'zh-TW', 'ru-RU']) {
    test(`the home screen fits 390×750 in ${locale}, and its buttons stay in place`, async ({
      visit,
      server,
    }) => {
      const player = await visit(server.url, { locale, viewport: { width: 390, height: 750 } });
      const { page } = player;
      const height = () => page.evaluate(() => document.documentElement.scrollHeight);
      const place = await page.locator('.leads').boundingBox();
      expect(await height()).toBe(750);
      await audit(player);

      const mei = await Racer.connect(server, 'Mei', await player.token());
      for (const name of ['Jun', '阿傑', 'A friend with a very long name', 'Kim', 'Kim']) {
        const { other, room } = await beat(mei, server, name, { turn_seconds: 86_400 });
        await other.ask({ type: 'challenge', room }, 'room');
      }
      await expect(page.locator('.friend')).toHaveCount(5);
      await expect(page.locator('.waiting .more')).toContainText('5');
      expect(await height()).toBe(750);
      expect(await page.locator('.leads').boundingBox()).toEqual(place);
      await audit(player);
    });
  }
});

test('left open, the home screen counts clocks down and turns the daily over at midnight', async ({
  visit,
  server,
}) => {
  const player = await visit(server.url, { timezoneId: NOON });
  const { page } = player;
  await page.clock.install();
  await page.reload();
  await player.start('Daily puzzle');
  await player.giveUp();
  await player.sees('Not solved');
  await player.home();
  await player.setUp('Play the bot', ['Me'], { 'Time for each guess': 600 });
  await player.start('Play the bot');
  await player.setSecret('0123');
  await player.guess('1234');
  await expect(player.theirRows).toHaveCount(1);
  await player.home();
  const daily = await player.way('Daily puzzle');
  await expect(daily).toContainText('Not solved');
  await expect(page.locator('.game')).toContainText('9 minutes left');
  await page.clock.fastForward('05:00');
  await expect(page.locator('.game')).toContainText('4 minutes left');
  await page.clock.fastForward('13:00:00');
  await expect(daily).toHaveText('Daily puzzle');
});

test('all ways to play share one choice of rules, and keep their other settings', async ({
  visit,
  server,
}) => {
  const player = await visit();
  const terms = player.page.locator('.terms');
  await player.setUp('Play a friend', ['6 digits'], { 'Time for each guess': 15 });
  await player.setUp('Play the bot', ['Hard']);
  await player.page.reload();
  await expect(terms).toHaveText(['6 digits · 15 seconds a guess', 'Hard · 6 digits']);

  await player.setUp('Practice', ['Mastermind']);
  await expect(terms).toHaveText([
    'Mastermind · 6 digits',
    'Classic',
    'Hard · Mastermind · 6 digits',
    'Mastermind · 6 digits',
    'Mastermind · 6 digits · 10 minutes',
  ]);
  await player.start('Practice');
  await player.sees('Your turn');
  await expect(player.page.locator('html')).toHaveClass(/pegs/);
  expect(await server.game(player.room)).toMatchObject({
    turn_seconds: null,
    rules: { length: 6, symbols: 6, repeats: true },
  });

  await player.home();
  await player.setUp('Play the bot', ['Hit & Blow']);
  await player.page.getByRole('button', { name: 'Settings of Play the bot' }).click();
  await expect(player.button('One digit more'), 'six colours fill six places').toBeDisabled();
});

test('two players of one name are told apart', async ({ duel, visit }) => {
  const { mei } = await duel({ names: ['Kim', 'Kim'] });
  const watcher = await visit(mei.page.url());
  await watcher.sees(/Kim.? \(1\) vs .?Kim.? \(2\)/);
  await mei.home();
  const third = await visit(await mei.invite());
  await third.page.getByLabel('Your name').fill('Kim');
  await third.button('Join').click();
  await mei.sees('Choose your secret');
  await mei.games();
  const names = mei.page.locator('.game strong');
  await expect(names).toHaveText([/^Kim #/, /^Kim #/]);
  expect(new Set(await names.allTextContents()).size).toBe(2);
});

test('the default name follows the language', async ({ visit, server }) => {
  const player = await visit(undefined, { locale: 'zh-TW' });
  await player.start('和朋友對戰');
  await player.sees('邀請朋友');
  expect((await server.game(player.room)).seats[0].name).toMatch(/^玩家 \d+$/);
});

test('a player is forgotten after confirming, and the opponent’s game stays', async ({ duel }) => {
  const { mei, jun } = await duel();
  await mei.guess('1234');
  const stored = () => mei.page.evaluate(() => ({ ...localStorage }));
  const token = (await stored())['bullpen:/:token'];
  await mei.home();
  await mei.button('Language and settings').click();
  await mei.link('Privacy').click();
  await expect(mei.text(/finished game/)).toBeVisible();
  await mei.button('Forget me').click();
  await mei.button('Cancel').click();
  await jun.guess('5678');

  await mei.button('Forget me').click();
  await mei.button('Erase for good').click();
  await mei.sees('You have been forgotten');
  for (const trace of [token, 'Mei', jun.room]) {
    expect(Object.values(await stored()).join()).not.toContain(trace);
  }
  await jun.sees('You won!');
  await expect(jun.theirRows).toHaveCount(1);
  await expect(jun.page.locator('main')).toContainText('Former player');
  await jun.games();
  await expect(jun.link('Former player')).toBeVisible();
});
