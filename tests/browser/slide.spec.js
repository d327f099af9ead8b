import { audit } from './support/audit.js';
import { hostedRace } from './support/crowd.js';
import { movesIn } from './support/fast.js';
import { expect, test } from './support/fixtures.js';

const tile = ({ page }, number) =>
  page.getByRole('button', { name: new RegExp(`^${number}, row`) });

const isAt = (player, number, row, column) =>
  expect(tile(player, number)).toHaveAccessibleName(`${number}, row ${row}, column ${column}`);

/** Presses a tile, and pulls it by so many cells. */
async function pull(player, number, dx, dy) {
  await tile(player, number).hover();
  const { x, y, width } = await tile(player, number).boundingBox();
  await player.page.mouse.down();
  await player.page.mouse.move(x + width * (0.5 + dx), y + width * (0.5 + dy), { steps: 3 });
}

async function solverPage(visit, server, options) {
  const player = await visit(`${server.url}#solver/slide`, options);
  await player.entry.waitFor();
  return player;
}

test('tiles and rows are tapped, dragged and keyed, and the end has the shortest way', async ({
  visit,
  server,
}) => {
  const player = await solverPage(visit, server, {
    hasTouch: true,
    reducedMotion: 'no-preference',
  });
  const { page } = player;
  await player.enter('1 2 3/0 5 6/4 7 8');
  await player.button('Try it myself').click();
  await tile(player, 2).tap();
  await tile(player, 6).tap();
  await isAt(player, 5, 2, 1);
  await expect(player.remark).toHaveText('2 moves');

  for (const [dx, dy] of [
    [-0.5, 0],
    [0, 1],
  ]) {
    await pull(player, 5, dx, dy);
    await page.mouse.up();
  }
  await expect(player.remark).toHaveText('2 moves');
  const { x, width } = await tile(player, 6).boundingBox();
  await pull(player, 5, 0.5, 0);
  expect((await tile(player, 6).boundingBox()).x - x).toBeCloseTo(width / 2, -1);
  await page.mouse.up();
  await isAt(player, 6, 2, 3);

  await expect(tile(player, 6)).toHaveCSS('transition-property', 'transform');
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await expect(tile(player, 6)).toHaveCSS('transition-property', 'none');
  await audit(player);

  for (const key of ['ArrowRight', 'ArrowUp']) await page.keyboard.press(key);
  await isAt(player, 4, 2, 1);
  await tile(player, 8).press('Enter');
  await player.sees('Solved!');
  await expect(page.locator('.figures > div')).toHaveText(['You7 moves', 'Shortest3 moves']);
  await audit(player);
  await player.button('Play').click();
  await expect(player.remark).toHaveText('All in order!');
});

test('hints lead through the size that was chosen', async ({ visit, server }) => {
  const player = await visit(`${server.url}#game/slide`);
  await player.setUp('Practice', ['3×3']);
  await player.start('Practice');
  await expect(player.page.locator('button.slide-tile')).toHaveCount(8);
  await player.button('How to play').click();
  await expect(player.page.getByRole('img', { name: '1 2 3; 4 5 6; 7 8 Gap' })).toBeVisible();
  await player.page.keyboard.press('Escape');

  const [marked, end] = ['button.marked', '.figures dd'].map((it) => player.page.locator(it));
  for (;;) {
    await player.page.keyboard.press('h');
    await marked.or(end).first().waitFor();
    if (await end.count()) break;
    await marked.press('Enter');
  }
  await expect(end.first()).toHaveText(await end.last().textContent());
});

test('a race that is ended places by tiles, and falls back on its own solution', async ({
  visit,
  server,
}) => {
  const player = await visit();
  const request = { game: 'slide', puzzle: '1 2 3/0 5 6/4 7 8' };
  const { host, room } = await hostedRace(server, player, request);
  await player.page.route('**/api/solve/slide', (route) => route.abort());
  await host.ask({ type: 'start' }, 'race');
  await tile(player, 4).click();
  await expect.poll(() => movesIn(server, room)).toBe(1);
  await host.ask({ type: 'finish' }, 'race');
  await expect(player.page.locator('.banner')).toContainText('6 in place');
  await expect(player.page.locator('.figures > div')).toHaveText(['A first solution3 moves']);
});

test('the solver page names what is wrong with a board, and steps through one that is right', async ({
  visit,
  server,
}) => {
  const player = await solverPage(visit, server);
  for (const [typed, cause] of [
    ['1 2 3 4 5 5 7 8 0', '5 is there twice'],
    ['１，２，３，４，５，７，８，０', 'Tile 6 is missing'],
    ['2 1 3 4 5 6 7 8 _', 'No moves can solve this board'],
  ]) {
    await player.enter(typed);
    await expect(player.remark).toContainText(cause);
    await player.button('Clear').click();
  }
  await player.choose('3×3');
  await player.tap(['Gap', ...'8765431', 'Erase', ...'21']);
  await audit(player);
  await player.button('Solve').click();
  await expect(player.text('28 moves, the fewest possible')).toBeVisible();
  await player.tap(['Next', 'Next', 'Back']);
  await expect(player.remark).toContainText('Move 2 of 28');
  await audit(player);
  await player.page.getByRole('slider').fill('28');
  await expect(player.page.getByRole('img', { name: '1 2 3; 4 5 6; 7 8 Gap' })).toBeVisible();
});

test('a touch that strays by 15 to 22 px moves its tile, and a screen reader is told', async ({
  visit,
  server,
}) => {
  const player = await solverPage(visit, server, { viewport: { width: 320, height: 568 } });
  await player.enter('1 2 3/0 5 6/4 7 8');
  await player.button('Try it myself').click();
  await expect(player.page.getByRole('application')).toBeFocused();
  await expect(player.narration).toHaveText('1 2 3; Gap 5 6; 4 7 8');
  const { width } = await tile(player, 5).boundingBox();
  const strays = [
    [-15, 0],
    [0, 22],
    [22, 0],
  ];
  for (const [moves, [dx, dy]] of strays.entries()) {
    await pull(player, 5, dx / width, dy / width);
    await player.page.mouse.up();
    await expect(player.remark).toContainText(`${moves + 1} move`);
  }
  await expect(player.narration).toHaveText('5, row 2, column 1; Gap, row 2, column 2');
});

test('the solver page draws the board that it solves, and keeps its answer in sight', async ({
  visit,
  server,
}) => {
  const player = await solverPage(visit, server, { viewport: { width: 320, height: 568 } });
  await player.entry.fill('1 2 3 / 0');
  await expect(player.page.getByRole('radio', { name: '3×3' })).toBeChecked();
  await player.entry.fill('');
  await player.choose('4×4');
  await player.entry.fill('1 2 3 0 5 6 4 7 8');
  await expect(player.page.getByRole('img', { name: '1 2 3; Gap 5 6; 4 7 8' })).toBeVisible();
  await player.button('Solve').click();
  await expect(player.text('3 moves, the fewest possible')).toBeInViewport();
  await player.page.reload();
  await expect(player.text('3 moves, the fewest possible')).toBeInViewport();
});

test('the solver page reads pasted rows as the command does', async ({ visit, server }) => {
  const player = await solverPage(visit, server, {
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  const solve = async (text) => {
    await player.button('Clear').click();
    await player.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await player.entry.press('ControlOrMeta+v');
    await player.button('Solve').click();
  };
  await solve('123406758\n123456708\n');
  await expect(player.remark).toContainText('more than one puzzle');
  await solve('7) 2,1,3,4,,5,7,8,6');
  await expect(player.page.getByRole('img', { name: '2 1 3; 4 Gap 5; 7 8 6' })).toBeVisible();
  await solve('3\r\n1\t2\t3\r\n4\t\t6\r\n7\t5\t8\r\n');
  await expect(player.text('2 moves, the fewest possible')).toBeVisible();
});
