import { audit } from './support/audit.js';
import { hostedRace, Racer } from './support/crowd.js';
import { movesIn } from './support/fast.js';
import { expect, test } from './support/fixtures.js';

/** Its empty cells are r1c1=5, r1c2=3 and r9c9=7. */
const NEARLY = '006481729492567813187329465921856374854273691673914582745692138218735946369148250';
const HARD = '..7..3..9.......8..63.7..4.4.9..7.....89.13.....8..9.4.9..3.41..8.......2..5..8..';

const cell = ({ page }, row, column) => page.locator(`#cell-${row * 9 + column - 10}`);

async function practise(visit, server, puzzle, options) {
  const player = await visit(`${server.url}#solver/sudoku/${puzzle}`, options);
  await player.button('Play it').click();
  await expect(player.page.getByRole('grid')).toBeFocused();
  return player;
}

const solve = async (server, puzzle) => {
  const request = { method: 'POST', headers: { 'content-type': 'application/json' } };
  const body = JSON.stringify({ puzzle });
  return (await fetch(`${server.url}api/solve/sudoku`, { ...request, body })).json();
};

test('a grid is played with notes, undo and a hint in stages, at 320 px', async ({
  visit,
  server,
}) => {
  const viewport = { width: 320, height: 568 };
  const player = await visit(`${server.url}#solver/sudoku/${NEARLY}`, { viewport });
  const { keyboard } = player.page;
  await player.button('Play it').click();
  await cell(player, 1, 1).click();
  expect((await cell(player, 1, 1).boundingBox()).width).toBeGreaterThan(32);
  await expect(player.page.locator('.sudoku .peer')).toHaveCount(20);
  await expect(player.button('1, all placed')).toBeVisible();

  await player.button('Notes').click();
  await player.tap('35');
  await player.page.reload();
  await expect(cell(player, 1, 1)).toHaveText('35');
  await cell(player, 1, 1).click();
  await keyboard.press('ArrowRight');
  await keyboard.press('5');
  await expect(player.remark).toHaveText('There are two 5s in column 2: r1c2, r5c2.');
  await expect(cell(player, 1, 1)).toHaveText('3');
  await audit(player);
  await keyboard.press('u');
  await expect(cell(player, 1, 1)).toHaveText('35');

  await player.button('Hint').click();
  await expect(player.remark).toHaveText('Look at box 9.');
  await keyboard.press('h');
  await expect(player.remark).toContainText('The technique: Last cell.');
  await keyboard.press('h');
  await expect(player.page.locator('.sudoku .placed')).toHaveText('7');
  await expect(cell(player, 9, 9)).toHaveAccessibleName(/: empty; this step shows 7$/);
  await keyboard.press('h');
  for (const key of ['ArrowDown', 'ArrowRight', '5', 'ArrowRight', '5']) await keyboard.press(key);
  await expect(player.remark).toContainText('The grid is full, but not right.');
  await keyboard.press('3');
  await player.sees('Solved');
  await expect(player.page.locator('.verdict.verified')).toBeVisible();
  await audit(player);
});

test('the solver page counts solutions, names what is wrong, and draws each step', async ({
  visit,
  server,
}) => {
  const player = await visit(`${server.url}#solver/sudoku`);
  const status = player.page.locator('main [role=status]');
  const enter = async (text) => {
    await player.page.getByLabel('Or paste it here').fill(text);
    await player.button('Solve').press('Enter');
  };
  await player.page.keyboard.type('5.......5');
  await player.button('Solve').press('Enter');
  await expect(status).toContainText('no solution. There are two 5s in row 1');
  await player.button('Change the puzzle').press('Enter');
  await enter(HARD.slice(1));
  await expect(status).toHaveText('Line 1: a puzzle has 81 cells, and this has 80.');
  await enter(HARD.replace(/9/g, '.'));
  await expect(status).toContainText('more than one solution');
  await player.button('Change the puzzle').press('Enter');

  await enter(`Grid 01\n${HARD.replace(/.{9}/g, '$&\n')}`);
  await expect(status).toContainText('Hard, rated 4.2. Hardest step: XY-wing.');
  const { steps } = await solve(server, HARD);
  const wing = steps.findIndex(({ technique }) => technique === 'xy_wing');
  await player.page.getByRole('slider').fill(String(wing));
  await player.button('Next').click();
  await expect(status).toContainText('XY-wing: Whichever digit');
  await expect(player.page.locator('.sudoku .used')).toHaveCount(6);
  await expect(player.page.locator('.sudoku .removed')).toHaveCount(steps[wing].removes.length);
  await audit(player);
  await player.page.keyboard.press('End');
  await expect(player.page.locator('.sudoku .empty')).toHaveCount(0);
  await player.button('Race friends on it').press('Enter');
  await player.sees('Invite everyone');
});

test('notes that a digit hid are back once it is erased', async ({ visit, server }) => {
  const player = await practise(visit, server, HARD);
  const { keyboard } = player.page;
  await cell(player, 1, 1).click();
  await keyboard.press('Shift+Digit9');
  await expect(player.narration).toHaveText('Row 1, column 1: notes 9');
  for (const key of ['ArrowRight', '9']) await keyboard.press(key);
  await expect(cell(player, 1, 1)).toHaveText('');
  await keyboard.press('Backspace');
  await expect(cell(player, 1, 1)).toHaveText('9');

  for (const key of ['5', 'a']) await keyboard.press(key);
  await expect(cell(player, 2, 1)).toHaveText('19');
  for (const key of ['ArrowDown', 'Shift+Digit5']) await keyboard.press(key);
  await expect(player.remark).toHaveText('That note is hidden while r1c2 holds 5.');
  for (const key of ['ArrowUp', 'Backspace']) await keyboard.press(key);
  await expect(cell(player, 2, 1)).toHaveText('159');
});

test('notes stay on through a hint', async ({ visit, server }) => {
  const player = await practise(visit, server, HARD);
  await player.button('Notes').click();
  await player.button('Hint').click();
  await expect(player.remark).toContainText('Look at');
  await cell(player, 1, 1).click();
  await player.button('2').click();
  await expect(cell(player, 1, 1)).toHaveAccessibleName('Row 1, column 1: notes 2');
});

test('keys go by their place in any layout, and Shift notes from the number pad', async ({
  visit,
  server,
}) => {
  const player = await practise(visit, server, HARD);
  await cell(player, 1, 1).click();
  const presses = [
    [{ key: 'End', code: 'Numpad1', modifierNumLock: true }, 'notes 1'],
    [{ key: 'ArrowDown', code: 'Numpad2', shiftKey: true }, 'notes 1 2'],
    [{ key: '5', code: 'Numpad5', shiftKey: true }, 'notes 1 2 5'],
    [{ key: '8', code: 'Numpad8', modifierNumLock: true }, '8'],
    [{ key: 'я', code: 'KeyZ', ctrlKey: true }, 'notes 1 2 5'],
    [{ key: 'Z', code: 'KeyZ', ctrlKey: true }, 'notes 1 2'],
    [{ key: 'ㅕ', code: 'KeyU' }, 'notes 1'],
    // Dvorak has its U elsewhere.
    [{ key: 'u', code: 'KeyF' }, 'empty'],
  ];
  for (const [press, holds] of presses) {
    await player.press(press);
    await expect(cell(player, 1, 1)).toHaveAccessibleName(`Row 1, column 1: ${holds}`);
  }
  await player.press({ key: 'ArrowDown', code: 'Numpad2' });
  await expect(cell(player, 2, 1)).toHaveAttribute('aria-selected', 'true');
  await player.press({ key: 'т', code: 'KeyN' });
  await expect(player.button('Notes')).toHaveAttribute('aria-pressed', 'true');
  await player.press({ key: 'Process', code: 'KeyH', keyCode: 229 });
  await expect(player.remark).toContainText('Look at');
});

test('a hard hint goes on from the notes, has Back, and clears what it ruled out', async ({
  visit,
  server,
}) => {
  const { steps } = await solve(server, HARD);
  const first = steps.findIndex(({ technique }) => technique === 'xy_wing');
  const grid = [...HARD];
  for (const { places } of steps.slice(0, first)) if (places) grid[places.cell] = places.digit;
  const ahead = (await solve(server, grid.join(''))).steps;
  const hint = ahead.slice(0, ahead.findIndex(({ places }) => places) + 1);
  expect(hint.length).toBeGreaterThan(2);

  const player = await practise(visit, server, grid.join(''));
  const { page } = player;
  const at = (index) => page.locator(`#cell-${index}`);
  const draws = ({ removes }) =>
    expect(at(removes[0].cell).locator('.removed').first()).toHaveText(`${removes[0].digit}`);
  await player.button('Note all').click();
  for (const { cell, digit } of hint[0].removes) {
    await at(cell).click();
    await page.keyboard.press(`Shift+Digit${digit}`);
  }
  await player.tap(['Hint', 'More', 'More']);
  await draws(hint[1]);
  await player.button('Back').click();
  await draws(hint[0]);
  await player.tap([...hint.slice(1).map(() => 'More'), 'Do it']);
  const placed = hint.at(-1).places;
  await expect(at(placed.cell)).toHaveAccessibleName(new RegExp(`: ${placed.digit}$`));
  for (const { cell, digit } of hint.flatMap(({ removes }) => removes)) {
    await expect(at(cell)).not.toContainText(`${digit}`);
  }
});

test('a finished race counts right digits, and marks the wrong ones', async ({ visit, server }) => {
  const player = await visit();
  const { host, room } = await hostedRace(server, player, { game: 'sudoku', puzzle: NEARLY });
  const jun = await Racer.join(server, room, 'Jun');
  await host.ask({ type: 'start' }, 'race');
  await cell(player, 1, 1).click();
  await player.page.keyboard.press('5');
  await jun.ask({ type: 'play', room, from: 0, moves: ['r1c1=1', 'r1c2=1', 'r9c9=1'] }, 'played');
  await expect.poll(() => movesIn(server, room)).toBe(1);
  await host.ask({ type: 'finish' }, 'race');
  await expect(player.page.locator('.sudoku .bad')).toHaveCount(3);
  await expect(player.page.getByLabel('Row 9, column 9: 1, which is wrong')).toBeVisible();
  await player.sees('You won');
  await expect(player.page.locator('.lanes .result')).toHaveText(['79/81 right', '78/81 right']);
  await audit(player);
});

test('a grid is printed alone and in black, also from the dark theme', async ({
  visit,
  server,
}) => {
  const player = await practise(visit, server, HARD, { colorScheme: 'dark' });
  await cell(player, 1, 1).click();
  await player.button('5').click();
  await player.page.emulateMedia({ media: 'print' });
  expect(await player.page.locator('#app').innerText()).toMatch(/^[\d\s]+$/);
  for (const column of [1, 3]) {
    await expect(cell(player, 1, column)).toHaveCSS('color', 'rgb(0, 0, 0)');
    await expect(cell(player, 1, column)).toHaveCSS('background-color', 'rgba(0, 0, 0, 0)');
  }
  await expect(player.page.locator('html')).toHaveCSS('background-color', 'rgb(255, 255, 255)');
});

test('the solver page keeps its verdict in sight on a small phone, and its step over a reload', async ({
  visit,
  server,
}) => {
  const viewport = { width: 320, height: 568 };
  const player = await visit(`${server.url}#solver/sudoku/${HARD}`, { viewport });
  await expect(player.text('Hard, rated 4.2')).toBeInViewport({ ratio: 0.99 });
  await player.tap(['Next', 'Next']);
  await player.page.reload();
  await expect(player.text('Step 2 of')).toBeInViewport();
  await player.button('Change the puzzle').click();
  await player.page.reload();
  await expect(player.button('Solve')).toBeVisible();
});

test('each kind of unique rectangle, and grouped links, say why', async ({ visit, server }) => {
  const player = await visit(`${server.url}#solver/sudoku`);
  const told = (step) =>
    player.page.evaluate(async (step) => $modules['games/sudoku/words.js'].stepText(step), step);
  const marks = (cells, digits) =>
    cells.flatMap((cell) => digits.map((digit) => ({ cell, digit })));
  const corners = { cells: [0, 3, 9, 12], digits: [1, 2], marks: marks([0, 3, 9, 12], [1, 2]) };
  const rectangle = (removes) =>
    told({ technique: 'unique_rectangle', houses: [], ...corners, removes });
  expect(await rectangle(marks([12], [1, 2]))).toContain('Only r2c4 can hold another digit');
  expect(await rectangle(marks([15], [7]))).toContain('that they can hold is 7');
  expect(await rectangle(marks([9, 12], [2]))).toContain('r2c1, r2c4 share, the 1 fits only');

  const cells = [58, 13, 9, 11, 1, 19];
  const step = { technique: 'empty_rectangle', houses: [{ column: 5 }, { box: 1 }], digits: [4] };
  expect(await told({ ...step, cells, marks: marks(cells, [4]), removes: marks([55], [4]) })).toBe(
    'Empty rectangle: In column 5, the 4 is in r7c5 or in r2c5. In box 1, it is in r2c1/r2c3 or in ' +
      'r1c2/r3c2. r2c5 and r2c1/r2c3 see each other and cannot both have it, so it is in r7c5 or in ' +
      'r1c2/r3c2. That rules out r7c2=4.',
  );
});
