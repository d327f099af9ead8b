// What the games of several moves a second need of the outbox.

import { FAST_GAMES, movesIn, Sprinter, slowDown } from './support/fast.js';
import { expect, test } from './support/fixtures.js';

for (const game of FAST_GAMES) {
  test(`${game}: moves show before any answer, and 300 ms of latency loses none`, async ({
    visit,
    server,
  }) => {
    const player = await Sprinter.practise(await visit(), game);
    const line = await slowDown(player.page, 300);
    await player.reload();
    line.hold();
    const boards = [await player.board()];
    for (let move = 0; move < 3; move++) {
      await player.move(1);
      expect(await player.board()).not.toBe(boards.at(-1));
      boards.push(await player.board());
    }
    line.release();

    const shown = await player.move(20, 40);
    expect(shown).toEqual(shown.toSorted((a, b) => a - b));
    const foreseen = await player.board();
    await player.settled();
    expect([await movesIn(server, player.room), await player.board()]).toEqual([23, foreseen]);
    expect(line.errors).toEqual([]);
  });

  test(`${game}: a reload, a lost connection and a killed server lose no move`, async ({
    visit,
    server,
    relay,
  }) => {
    const player = await Sprinter.practise(await visit(relay.url), game);
    const survives = async (count, mishap) => {
      const foreseen = await player.board();
      await mishap();
      await player.settled();
      expect([await movesIn(server, player.room), await player.board()]).toEqual([count, foreseen]);
    };
    // The first of these is stored unknown to the page, and the others were never sent.
    relay.loseAnswers();
    await player.move(5);
    await expect.poll(() => movesIn(server, player.room)).toBe(1);
    await survives(5, () => player.reload());

    relay.cut();
    await expect(player.page.getByText('Reconnecting…')).toBeVisible();
    await player.move(10);
    await survives(15, () => relay.mend());

    await server.kill();
    await player.move(10);
    await survives(25, () => server.start());
  });

  test(`${game}: a second tab plays on, and a tab with no connection goes on from its moves`, async ({
    visit,
    server,
  }) => {
    const first = await Sprinter.practise(await visit(), game);
    await first.move(4);
    await first.settled();
    const second = await first.secondTab();
    await second.move(4);
    await second.settled();
    await expect.poll(() => first.board()).toBe(await second.board());

    // Only the first tab's connection is slowed, so that it can be kept in the dark.
    const line = await slowDown(first.page, 0);
    await first.reload();
    line.hold();
    await second.move(2);
    await second.settled();
    await first.move(6);
    await first.page.reload();
    line.release();
    await first.arena.waitFor();
    await first.settled();
    expect(await movesIn(server, first.room)).toBe(16);
    await expect.poll(() => second.board()).toBe(await first.board());
    await expect(first.page.getByText('did not count')).toBeHidden();
  });
}

test('however soon the server answers, batches keep under its default rate limit', async ({
  visit,
  server,
}) => {
  const player = await Sprinter.practise(await visit(), 'slide');
  const { page } = player;
  // Stopped, so that a busy machine cannot make the pause by itself.
  await page.clock.install();
  await player.reload();
  await page.clock.pauseAt(await page.evaluate(() => Date.now() + 1000));
  await page.evaluate(() => {
    const { send } = WebSocket.prototype;
    window.batches = [];
    WebSocket.prototype.send = function (text) {
      window.batches.push(...(JSON.parse(text).type === 'play' ? [performance.now()] : []));
      send.call(this, text);
    };
  });
  const answered = async () => $modules['state/store.js'].state.race.moves > 0;
  for (let round = 0; round < 4; round++) {
    for (const way of ['Left', 'Right', 'Left', 'Right']) await page.keyboard.press(`Arrow${way}`);
    await expect.poll(() => page.evaluate(answered)).toBe(true);
    await page.clock.runFor(125);
    await player.settled();
  }
  const times = await page.evaluate(() => window.batches);
  expect(times.map((time) => Math.round(time - times[0]))).toEqual([0, 125, 250, 375, 500]);
  expect(await movesIn(server, player.room)).toBeGreaterThanOrEqual(15);
});
