import { DIRECTIONS, isStuck, play } from '../../client/games/2048/rules.js';
import { audit } from './support/audit.js';
import { hostedRace, Racer } from './support/crowd.js';
import { movesIn, slowDown } from './support/fast.js';
import { expect, test } from './support/fixtures.js';

/** After a move to the left, nothing can move. */
const LAST_MOVE = '2 2 8 16/16 32 64 128/256 512 16 32/32 64 8 16';

const table = (player) => player.page.getByRole('table', { name: 'The board' });
const figure = (player, term) =>
  player.page.locator('.figures div', { hasText: term }).locator('dd');

async function cells(player) {
  await table(player).waitFor();
  return (await table(player).getByRole('cell').allTextContents()).map((text) => Number(text) || 0);
}

async function practise(player, puzzle) {
  await player.page.locator('.start').first().waitFor();
  await player.page.evaluate((puzzle) => {
    const request = { type: 'create_race', game: '2048', seats: 1, puzzle };
    $modules['state/place.js'].openRoom('practice', () => request);
  }, puzzle);
  await table(player).waitFor();
}

test('the page’s rules and tiles agree with the server’s over whole seeded games', async ({
  server,
}) => {
  const high = '32768 32768 65536 0/131072 131072 0 0/0 0 0 0/0 0 2 2';
  for (const [seed, rng] of ['0', '1', '7fffffff', '80000000', 'ffffffff', 'decade'].entries()) {
    const racer = await Racer.connect(server, 'Mei');
    const puzzle = `${seed % 3 ? `2 4${' 0'.repeat(14)}` : high} @${rng}`;
    let { room, board } = await racer.ask(
      { type: 'create_race', game: '2048', seats: 1, puzzle },
      'race',
    );
    let [from, turn] = [0, seed];
    while (!isStuck(board)) {
      const moves = [];
      while (moves.length < 16 && !isStuck(board)) {
        turn = (turn * 75 + 74) % 65537;
        const after = play(board, DIRECTIONS[turn % 4]);
        if (after) moves.push(DIRECTIONS[turn % 4]);
        board = after ?? board;
      }
      expect((await racer.ask({ type: 'play', room, from, moves }, 'played')).board).toEqual(board);
      from += moves.length;
    }
    expect(from).toBeGreaterThan(20);
    await expect
      .poll(() => racer.ask({ type: 'watch', room }, 'race'))
      .toMatchObject({
        phase: 'finished',
      });
  }
});

test('keys and swipes move at once with no server, and the moves last', async ({
  visit,
  server,
}) => {
  const player = await visit();
  await practise(player, '8 8 0 0/16 0 0 0/0 0 0 0/0 0 0 32 @1');
  let board = { cells: await cells(player), score: 0, rng: '00000001' };
  await server.kill();

  await player.page.keyboard.press('ArrowLeft');
  const touch = await player.page.context().newCDPSession(player.page);
  const { x, y } = await table(player).boundingBox();
  for (const [type, down] of [
    ['touchStart', 0],
    ['touchMove', 40],
    ['touchMove', 120],
    ['touchEnd'],
  ]) {
    const touchPoints = down === undefined ? [] : [{ x: x + 50, y: y + 50 + down }];
    await touch.send('Input.dispatchTouchEvent', { type, touchPoints });
  }
  await player.button('Right').click();
  await player.page.keyboard.press('w');
  for (const move of 'LDRU') board = play(board, move);
  await expect.poll(() => cells(player)).toEqual(board.cells);
  await expect(player.page.locator('.glides').first()).toBeAttached();
  expect(await player.page.evaluate(() => scrollY)).toBe(0);

  await server.start();
  const stored = async () => (await fetch(`${server.url}api/races/${player.room}`)).json();
  await expect.poll(stored, { timeout: 20_000 }).toMatchObject({ lanes: [{ moves: 4 }] });
  await player.page.reload();
  expect(await cells(player)).toEqual(board.cells);
});

test('the best score is the record’s, on any device, and a known deal is none', async ({
  visit,
  server,
}) => {
  const player = await visit();
  await practise(player, LAST_MOVE.replace('2 2', '4096 4096'));
  await player.button('Left').click();
  await player.sees('Game over');
  await player.play('2048', 'Practice');
  await table(player).waitFor();
  const { room } = player;
  const stored = async () =>
    (await (await fetch(`${server.url}api/races/${room}`)).json()).lanes[0];
  while (!(await stored()).score) await player.page.keyboard.type('asdw');
  await player.giveUp();
  await player.sees('Game over');
  const { score } = await stored();

  const other = await visit(`${server.url}#me=${await player.token()}`);
  await expect.poll(() => other.token()).toBe(await player.token());
  await other.page.waitForURL(/#me\/done$/);
  await other.heading.waitFor();
  await other.play('2048', 'Practice');
  await expect(figure(other, 'Best')).toHaveText(String(score));
});

test('a screen reader is on the board, and is told what merged and what is new', async ({
  visit,
}) => {
  const player = await visit();
  await practise(player, '8 8 0 0/16 0 0 0/0 0 0 0/0 0 0 0 @1');
  await expect(player.page.getByRole('application', { name: 'The board' })).toBeFocused();
  await expect(player.narration).toHaveText(
    '8 in row 1, column 1; 8 in row 1, column 2; 16 in row 2, column 1',
  );
  await player.page.keyboard.press('ArrowLeft');
  await expect(player.narration).toHaveText(
    /^Left\. Merged: 16 in row 1, column 1\. New: [24] in row \d, column \d\.$/,
  );
});

test('more taps on the arrows after the last move leave the result on the screen', async ({
  visit,
}) => {
  const player = await visit();
  const { page } = player;
  await practise(player, LAST_MOVE);
  const { room } = player;
  const { x, y, height } = await player.button('Left').boundingBox();
  const again = await player.doubleTap(player.button('Left'));
  await player.sees('Game over');
  for (const across of [1, 3, 2]) {
    await page.clock.runFor(600);
    await page.mouse.click(x + 85 * across + 40, y + height / 2);
    await expect(page.locator('#app')).toHaveCSS('pointer-events', 'none');
  }
  await again();
  expect(player.room).toBe(room);
  await player.home();
  await page.locator('.start').first().waitFor();
});

test('the result says that a bot’s run was played out', async ({ visit, server }) => {
  const player = await visit();
  const request = { game: '2048', puzzle: undefined, bots: ['easy'], seconds: 60 };
  const { host } = await hostedRace(server, player, request);
  await host.ask({ type: 'start' }, 'race');
  await player.giveUp();
  await expect(player.text('played out to the time limit')).toBeVisible();
});

test('the solver hints and plays until one takes over, which counts as help', async ({ visit }) => {
  const player = await visit();
  await player.play('2048', 'Practice');
  await player.button('Hint').click();
  await expect(player.remark).toHaveText(/^Try (up|down|left|right)\.$/);
  await audit(player);
  await player.button('Watch the solver').click();
  await expect(figure(player, 'helped')).toHaveText(/\d\d/);
  await player.page.keyboard.press('ArrowUp');
  await expect(player.button('Watch the solver')).toBeVisible();
  const left = await cells(player);
  await player.page.waitForTimeout(500);
  expect(await cells(player)).toEqual(left);
  await expect(figure(player, 'Best')).toHaveText('0');
});

test('play goes on past 2048, and a race has no solver to watch', async ({ visit, server }) => {
  const player = await visit();
  const puzzle = '1024 1024 8 16/8 16 32 64/16 32 64 8/32 64 8 8';
  const { host } = await hostedRace(server, player, { game: '2048', puzzle });
  // As a game sends them whose options are a unit struct.
  await player.rewriteMessages((text) => text.replaceAll('"options":{}', '"options":null'));
  await host.ask({ type: 'start' }, 'race');
  await player.button('Left').click();
  await expect(player.remark).toHaveText('You made 2048! Keep going.');
  await expect(player.button('Watch the solver')).toBeHidden();
  await expect(player.button('Hint')).toBeVisible();
  await host.ask({ type: 'finish' }, 'race');
  await player.sees('Game over');
  await expect(player.text('2,064 points')).toBeVisible();
  await audit(player);
});

test('a lane with no move left has not given up, and the last has a place too', async ({
  visit,
  server,
}) => {
  const player = await visit();
  const { host, room } = await hostedRace(server, player, { game: '2048', puzzle: LAST_MOVE });
  await Racer.join(server, room, 'Jun');
  await host.ask({ type: 'start' }, 'race');
  await player.button('Left').click();
  await player.sees('Game over');
  await expect(player.page.locator('.lanes .own')).toContainText('Game over');
  await host.ask({ type: 'finish' }, 'race');
  await player.sees('You won');
  await expect(player.page.locator('.place')).toHaveText(['1', '2']);
});

test('a daily game that is played until it is stuck takes its place among the day’s', async ({
  visit,
  server,
}) => {
  const player = await visit(`${server.url}#daily/2048`);
  await player.button('Play').click();
  await table(player).waitFor();
  while (await table(player).isVisible()) await player.page.keyboard.type('adws'.repeat(5));
  await expect(player.text('Place 1 of 1')).toBeVisible();
  await expect(player.text('Played to the end by 1 of 1.')).toBeVisible();
  await player.link('Past days').click();
  const check = await player.page.evaluate(
    async () => $modules['views/icons.js'].icon('check').children[0].props.d,
  );
  await expect(player.page.locator('.day path')).toHaveAttribute('d', check);
});

test('only a hint that showed marks the game as helped, and the lists say so', async ({
  visit,
  server,
}) => {
  const player = await visit();
  const { keyboard } = player.page;
  const line = await slowDown(player.page, 0);
  await player.page.reload();
  await practise(player, '2 0 0 0/0 0 0 0/0 0 0 0/0 0 0 0 @1');
  await server.kill();
  await expect(player.offline).toBeVisible();
  await keyboard.type('hd');
  await server.start();
  await expect.poll(() => movesIn(server, player.room)).toBe(1);

  // This one waits behind a move, and the next move takes its place.
  line.hold();
  await keyboard.type('shw');
  line.release();
  await expect.poll(() => movesIn(server, player.room)).toBe(3);
  await player.page.reload();
  await expect(figure(player, 'Score')).toBeVisible();
  await expect(figure(player, 'helped')).toBeHidden();

  line.hold();
  await keyboard.type('hasdw');
  line.release();
  await expect(player.remark).toContainText('Try');
  await player.giveUp();
  await player.sees('Game over');
  await player.games();
  await expect(player.page.locator('.game').first()).toContainText('With a hint');
});
