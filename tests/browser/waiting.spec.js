// Moves that wait for a connection, and practice that waits for its player.

import { Racer } from './support/crowd.js';
import { movesIn, Sprinter, slowDown } from './support/fast.js';
import { expect, test } from './support/fixtures.js';

const raceIn = async (server, room) => (await fetch(`${server.url}api/races/${room}`)).json();

async function goOffline(relay, player) {
  relay.cut();
  await expect(player.page.getByText('Reconnecting…')).toBeVisible();
}

/** A sliding puzzle takes any number of moves, and never ends by chance. */
const sliding = async (player) => Sprinter.practise(player, 'slide');

test('a second tab goes on from the moves that wait in the first, and sends them all', async ({
  visit,
  relay,
  server,
}) => {
  const first = await sliding(await visit(relay.url));
  const second = await first.secondTab();
  await goOffline(relay, first);
  await first.move(150);
  await expect.poll(() => second.board()).toBe(await first.board());
  await second.move(1);
  await first.page.close();
  relay.mend();
  await expect.poll(() => movesIn(server, first.room)).toBe(151);
});

test('giving up waits behind the moves, and both are sent from the home screen', async ({
  visit,
  relay,
  server,
}) => {
  const player = await visit(relay.url);
  const sprinter = await sliding(player);
  await goOffline(relay, player);
  await sprinter.move(199);
  await player.button('Give up').click();
  await player.page.getByRole('dialog').getByRole('button', { name: 'Give up' }).click();
  await player.sees('Giving up');
  await player.page.goBack();
  relay.mend();
  await expect
    .poll(() => raceIn(server, sprinter.room))
    .toMatchObject({ phase: 'finished', lanes: [{ moves: 199 }] });
});

test('a guess made offline is sent from the home screen', async ({ duel, relay, server }) => {
  const { mei, jun } = await duel({ url: relay.url, joinAt: server.url });
  await goOffline(relay, mei);
  await mei.enter('1234');
  await mei.home();
  relay.mend();
  await expect(jun.theirRows).toHaveText(['12340A1B']);
  await expect(mei.link(/Jun.*Their turn/)).toBeVisible();
  await expect(jun.page.getByText('Away', { exact: true })).toBeVisible();
});

test('a result that a waiting guess brings about stays on top until it is seen', async ({
  duel,
  relay,
}) => {
  const { mei, jun } = await duel({ joinAt: relay.url });
  await mei.guess('1234');
  // The home screen's code must be here before the connection goes.
  await jun.home();
  await jun.link(/Mei.*Your turn/).click();
  await jun.sees('Your turn');
  await goOffline(relay, jun);
  await jun.enter('0123');
  await jun.home();
  relay.mend();
  const waiting = jun.page.locator('.list.waiting');
  await waiting.getByRole('link', { name: /Mei.*You won/ }).click();
  await jun.sees('You won!');
  await jun.home();
  await expect(jun.page.locator('.friend')).toHaveCount(1);
  await expect(waiting).toBeHidden();
});

test('a timed board stops at 0:00, and a notice counts the moves that came too late', async ({
  visit,
  relay,
  server,
}) => {
  const player = await visit(relay.url);
  const other = await Racer.connect(server, 'Mei', await player.token());
  const { room } = await other.ask(
    { type: 'create_race', game: 'slide', seats: 1, seconds: 600 },
    'race',
  );
  await player.page.clock.install();
  await player.page.goto(`${relay.url}r/${room}`);
  const sprinter = new Sprinter(player.page);
  await sprinter.arena.waitFor();
  await goOffline(relay, player);
  await sprinter.move(70);
  await player.page.clock.fastForward(600_000);
  await player.sees('Time is up');
  await player.page.keyboard.press('ArrowLeft');
  await player.page.keyboard.press('ArrowRight');
  await expect(player.text('does not have yet: 70.')).toBeVisible();
  await other.ask({ type: 'finish' }, 'race');
  relay.mend();
  const notice = player.text('Moves that did not count: 70. The game was over');
  await expect(notice).toBeVisible();
  await player.page.reload();
  await expect(notice).toBeVisible();
  await player.button('Got it').click();
  await expect(notice).toBeHidden();
});

test('moves that another device overtook are counted in a notice', async ({
  visit,
  relay,
  server,
}) => {
  const player = await visit(relay.url);
  await player.raceAlone();
  await expect(player.entry).toBeAttached();
  const { room } = player;
  await goOffline(relay, player);
  for (const code of ['1234', '2345', '3456']) await player.enter(code);
  const other = await Racer.connect(server, 'Mei', await player.token());
  await other.ask({ type: 'join', room }, 'race');
  await other.play(room, 1);
  relay.mend();
  await expect(player.text('did not count: 3. The game had gone on elsewhere')).toBeVisible();
  await expect(player.myRows).toHaveText([/^0123/]);
});

for (const [where, start] of Object.entries({
  'a race': (player) => player.raceAlone(),
  'a solo puzzle': (player) => player.start('Practice'),
})) {
  test(`in ${where}, a guess typed while the last is being sent is sent next`, async ({
    visit,
  }) => {
    const player = await visit();
    const line = await slowDown(player.page, 0);
    await player.page.reload();
    await start(player);
    await expect(player.entry).toBeAttached();
    line.hold();
    await player.enter('1234');
    await player.enter('5678');
    await expect(player.page.locator('li.open')).toHaveText([/^1234/, /^5678/]);
    line.release();
    await expect(player.myRows).toHaveText([/^1234/, /^5678/]);
  });
}

test('practice pauses on request and out of sight, and time offline counts', async ({
  visit,
  relay,
  server,
}) => {
  const player = await visit(relay.url);
  const { page } = player;
  await page.clock.install();
  const sprinter = await sliding(player);
  const race = () => raceIn(server, sprinter.room);
  const isFollowed = async () => (await race()).lanes[0].online;
  const hide = (hidden) =>
    page.evaluate((hidden) => {
      Object.defineProperty(document, 'hidden', { value: hidden, configurable: true });
      document.dispatchEvent(new Event('visibilitychange', { bubbles: true }));
    }, hidden);

  await player.button('Pause').click();
  await player.sees('Paused');
  await expect(sprinter.arena).toBeHidden();
  await expect.poll(isFollowed).toBe(false);
  const shown = await page.getByRole('timer').textContent();
  await page.clock.fastForward(300_000);
  await expect(page.getByRole('timer')).toHaveText(shown);
  await player.button('Carry on').click();
  await expect.poll(isFollowed).toBe(true);
  await hide(true);
  await expect.poll(isFollowed).toBe(false);
  await hide(false);
  await expect.poll(isFollowed).toBe(true);

  await goOffline(relay, player);
  await page.clock.fastForward(600_000);
  await player.button('Pause').click();
  await page.clock.fastForward(3_600_000);
  await player.button('Carry on').click();
  await sprinter.move(1);
  relay.mend();
  await sprinter.settled();
  expect(Math.floor((await race()).elapsed_ms / 300_000)).toBe(2);
});

test('practice with only notes stays listed, and one that was only looked at does not', async ({
  visit,
}) => {
  const player = await visit();
  await player.play('sudoku', 'Practice');
  await player.button('Note all').click();
  await sliding(player);
  await Sprinter.practise(player, '2048');
  await player.home();
  await expect(player.page.locator('.list.unfinished li')).toHaveText([/Practice/, /Practice/]);
  await expect(player.link(/Practice.*Sudoku/)).toBeVisible();
  await expect(player.link(/Practice.*2048/)).toBeVisible();
});

test('a party’s guests are told that its puzzle was played before', async ({ visit, server }) => {
  const host = await Racer.connect(server, 'Host');
  const practice = await host.ask({ type: 'create_race', game: 'codes', seats: 1 }, 'race');
  await host.ask({ type: 'resign' }, 'race');
  await expect.poll(async () => (await raceIn(server, practice.room)).phase).toBe('finished');
  await host.ask({ type: 'ping' }, 'pong');
  const { room } = await host.ask({ type: 'create_race', again: practice.room }, 'race');
  await expect(
    (await visit(`${server.url}r/${room}`)).text('The answer may be known'),
  ).toBeVisible();
});
