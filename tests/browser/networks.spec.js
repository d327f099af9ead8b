import { readFileSync } from 'node:fs';
import { reachOf } from '../../client/reach.js';
import { expect, test } from './support/fixtures.js';
import { IDLE_SECONDS } from './support/nginx.js';

test('a reload keeps the game, the notes and the half-typed guess', async ({ duel }) => {
  const { mei } = await duel();
  await mei.guess('1234');
  await mei.button('Notes').click();
  await mei.page.keyboard.type('144');
  await mei.button('Notes').click();
  await mei.page.keyboard.type('56');
  await mei.page.reload();
  await expect(mei.myRows).toHaveText(['12340A1B']);
  await expect(mei.button('1, crossed out')).toBeVisible();
  await expect(mei.button('4, circled')).toBeVisible();
  await expect(mei.entry).toHaveValue('56');
  await expect(mei.page.locator('.peek')).toContainText('0123');
});

test('a guess made while the network is down is sent when it returns', async ({
  duel,
  relay,
  server,
}) => {
  const { mei, jun } = await duel({ url: relay.url, joinAt: server.url });
  relay.cut();
  await expect(mei.offline).toBeVisible();
  await expect(jun.page.getByText('Away', { exact: true })).toBeVisible();
  await mei.enter('1234');
  relay.mend();
  await expect(jun.theirRows).toHaveText(['12340A1B']);
  await expect(mei.myRows).toHaveText(['12340A1B']);
  await expect(mei.offline).toBeHidden();
});

test('a guess whose answer was lost is recorded once', async ({ duel, relay, server }) => {
  const { mei, jun } = await duel({ url: relay.url, joinAt: server.url });
  relay.loseAnswers();
  await mei.enter('1234');
  await jun.guess('5678');
  await expect(mei.theirRows).toHaveCount(1);
  await mei.guess('2345');
  const { guesses } = await server.game(mei.room);
  expect(guesses.map(({ code }) => code)).toEqual(['1234', '5678', '2345']);
});

test('a phone that wakes with a dead socket shows the board within 5 s', async ({
  duel,
  relay,
  server,
}) => {
  const { mei, jun } = await duel({ url: relay.url, joinAt: server.url });
  await mei.guess('1234');
  relay.loseAnswers();
  await jun.guess('5678');
  await expect(mei.theirRows).toHaveCount(0);
  await mei.page.evaluate(() =>
    document.dispatchEvent(new Event('visibilitychange', { bubbles: true })),
  );
  await expect(mei.theirRows).toHaveCount(1, { timeout: 5000 });
});

test('a killed server loses nothing, not even a guess made meanwhile', async ({ duel, server }) => {
  const { mei, jun } = await duel();
  await mei.guess('1234');
  await jun.sees('Your turn');
  await server.kill();
  await expect(jun.offline).toBeVisible();
  await jun.enter('5678');
  await server.start();
  await expect(mei.theirRows).toHaveText(['56780A0B']);
  await mei.guess('4567');
  await jun.guess('0123');
  await mei.sees('A draw');
  await expect(mei.myRows).toHaveText(['12340A1B', '45674A0B']);
});

test('a rematch that began during an outage is followed', async ({ duel, relay, server }) => {
  const { mei, jun } = await duel({ url: relay.url, joinAt: server.url });
  await mei.resign();
  await mei.button('Rematch').click();
  await expect(mei.button('Withdraw the offer')).toBeVisible();
  relay.cut();
  await jun.button('Rematch').click();
  await jun.sees('Choose your secret');
  relay.mend();
  await mei.sees('Choose your secret');
  expect(mei.room).toBe(jun.room);
});

test('a duel works over https under a sub-path, and outlasts the proxy’s idle limit', async ({
  duel,
  nginx,
}) => {
  const { mei, jun } = await duel({ url: nginx.url });
  let reconnections = 0;
  for (const { page } of [mei, jun]) page.on('websocket', () => reconnections++);
  await mei.page.waitForTimeout((IDLE_SECONDS + 2) * 1000);
  await mei.guess('4567');
  await jun.guess('0132');
  expect(reconnections).toBe(0);
  await expect(mei.page.getByText('Verified')).toBeAttached();
  await mei.page.getByRole('link', { name: 'Review' }).click();
  await mei.page.reload();
  await expect(mei.page.locator('.judged')).toHaveCount(2);
});

test('on plain http the link can be copied and the game played', async ({ visit, server }) => {
  const host = await visit(`http://lan.test:${server.port}/`);
  expect(await host.page.evaluate(() => window.isSecureContext)).toBe(false);
  const withheld = () => [navigator.clipboard, navigator.share, crypto.randomUUID, crypto.subtle];
  expect((await host.page.evaluate(withheld)).filter(Boolean)).toEqual([]);
  const link = await host.invite();
  await expect(host.page.getByText('works only on this computer')).toBeHidden();
  await expect(host.text('only on this Wi-Fi')).toContainText(`tailscale funnel ${server.port}`);
  await host.button('Copy link').click();
  await expect(host.page.getByText('Copied')).toBeVisible();
  await host.page.getByRole('link', { name: 'bullpen' }).click();
  await (await host.joinField()).press('ControlOrMeta+v');
  await expect(host.page.getByLabel('Join by code')).toHaveValue(link);

  await host.button('Join').click();
  await host.button('Add a bot').click();
  await host.button('Roll').click();
  await host.button('Lock it in').click();
  await host.guess('1234');
  await host.resign();
  await expect(host.text('Checking the commitments too needs https')).toBeAttached();
  await host.button('Share').click();
  await expect(host.text('Copied')).toBeVisible();
});

test('each host has the reach that the terminal gives it', () => {
  const table = JSON.parse(readFileSync(new URL('../fixtures/reach.json', import.meta.url)));
  for (const [reach, hosts] of Object.entries(table)) {
    for (const host of hosts) expect(reachOf(new URL(`http://${host}:8080/`)), host).toBe(reach);
  }
});

test('an identity that the server refuses is replaced', async ({ visit }) => {
  const player = await visit();
  await player.page
    .context()
    .addInitScript(() => localStorage.setItem('bullpen:/:token', '"stale"'));
  await player.page.reload();
  await player.start('Practice');
  await player.sees('Your turn');
});

test('a guess that the server could not store is sent again', async ({ visit }) => {
  const player = await visit();
  let attempts = 0;
  await player.page.routeWebSocket(/ws$/, (browser) => {
    const server = browser.connectToServer();
    browser.onMessage((text) => {
      const { type, id } = JSON.parse(text);
      if (type !== 'guess' || attempts++ > 0) return server.send(text);
      browser.send(JSON.stringify({ type: 'error', code: 'unavailable', id }));
    });
  });
  await player.page.reload();
  await player.start('Practice');
  await player.guess('1234');
  expect(attempts).toBe(2);
  await expect(player.page.getByText('cannot save')).toBeHidden();
});

test('a prefix that a proxy strips works without its slash', async ({ visit, nginx }) => {
  const bare = new URL('/bare', nginx.url).href;
  const player = await visit(`${bare}?from=chat`);
  expect(await player.invite()).toBe(`${bare}/r/${player.room}`);
});

test('a proxy that does not pass Upgrade on is named, and a stopped server is not', async ({
  visit,
  nginx,
  server,
}) => {
  const player = await visit(new URL('/no-upgrade/', nginx.url).href);
  await expect(player.text('must pass on the Upgrade')).toBeVisible();
  await server.kill();
  await expect(player.offline).toBeVisible();
  await expect(player.text('must pass on the Upgrade')).toBeHidden();
});

test.describe('on a connection that has died unnoticed', () => {
  test('a start button says that it is at work, and then starts', async ({ visit, relay }) => {
    const player = await visit(relay.url);
    await player.start('Practice');
    await player.sees('Your turn');
    await player.home();
    relay.goDead();
    await player.start('Play the bot');
    await expect(player.page.locator('.start[aria-busy=true] .dots')).toBeVisible();
    await player.sees('Choose your secret');
  });

  test('a room whose opening was not answered is opened once', async ({ visit, relay }) => {
    const player = await visit(relay.url);
    await player.invite();
    await player.home();
    await expect(player.link('Invitation')).toHaveCount(1);
    relay.loseAnswers();
    await player.invite();
    await player.home();
    await expect(player.link('Invitation')).toHaveCount(2);
  });

  test('a confirmed resignation arrives', async ({ duel, relay, server }) => {
    const { mei, jun } = await duel({ url: relay.url, joinAt: server.url });
    relay.goDead();
    await mei.resign();
    await mei.sees('Resigning');
    await jun.sees('You won!');
    await mei.sees('You lost');
  });

  test('a request that is not sent again is reported', async ({ visit, relay }) => {
    const player = await visit(relay.url);
    await player.start('Practice');
    await player.sees('Your turn');
    relay.goDead();
    await player.button('Hint').click();
    await expect(player.text('may not have reached the server')).toBeVisible();
  });
});

test('a request to the solver that hangs is given up, and can be tried again', async ({
  visit,
}) => {
  const player = await visit();
  await player.page.clock.install();
  await player.page.route('**/api/solve', () => {}, { times: 1 });
  const asked = player.page.waitForRequest('**/api/solve');
  await player.start('Let the computer guess mine');
  await asked;
  await player.page.clock.fastForward(31_000);
  await expect(player.page.locator('.callout')).toContainText('taking too long');
  await player.button('Try again').click();
  await expect(player.page.getByRole('heading', { name: 'Guess 1' })).toBeVisible();
});
