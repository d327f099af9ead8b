// What each release left in the browser's storage. Later ones must read it, so never edit the values.

import { readFileSync } from 'node:fs';
import { Racer } from './support/crowd.js';
import { movesIn } from './support/fast.js';
import { expect, test } from './support/fixtures.js';

const store = ({ page }, stored) =>
  page.evaluate((stored) => {
    for (const [key, value] of Object.entries(stored)) {
      localStorage.setItem(`bullpen:/:${key}`, JSON.stringify(value));
    }
  }, stored);

test('what 0.1.0 stored in the browser still holds', async ({ duel, server }) => {
  const { mei, jun } = await duel();
  const { room } = mei;
  const five = { length: 5, symbols: 10, repeats: false, leading_zero: true };
  const stored = {
    prefs: {
      name: 'Mei',
      notation: 'strikes',
      theme: 'dark',
      rules: five,
      level: 'hard',
      clock: 60,
    },
    pads: {
      [room]: {
        draft: '56',
        notes: { 1: 'out', 4: 'in' },
        pending: { code: '1234', turn: 1 },
        commitments: (await server.game(room)).seats.map((seat) => seat.commitment),
      },
    },
    solver: {
      rules: five,
      clues: [{ code: '01234', a: 1, b: 1 }],
      advice: { remaining: 4800, exact: true, guess: '01567' },
      problem: null,
      editing: null,
      text: '1A',
    },
  };
  await store(mei, stored);
  await mei.page.reload();
  await expect(mei.myRows).toHaveText(['12340S1B']);
  await expect(mei.entry).toHaveValue('56');
  await expect(mei.button('4, circled')).toBeVisible();
  await expect(mei.page.locator('html')).toHaveAttribute('data-theme', 'dark');
  await jun.resign();
  await expect(mei.text('Verified')).toBeAttached();

  await mei.home();
  await expect(mei.page.getByLabel('Your name')).toHaveValue('Mei');
  await expect(mei.page.locator('.terms')).toHaveText([
    '5 digits · 1 minute a guess',
    'Hard · 5 digits · 1 minute a guess',
  ]);
  await expect(await mei.way('Practice')).toContainText('5 digits');
  await mei.start('Carry on at guess 2');
  await expect(mei.page.locator('form .tiles')).toHaveText('01567');
  await expect(mei.entry).toHaveValue('1A');
});

test('what 0.2.0 stored in the browser still holds', async ({ duel, visit, server }) => {
  const { mei, jun } = await duel();
  const token = await mei.token();
  const elsewhere = await Racer.connect(server, 'Mei', token);
  const practise = async (game, puzzle) =>
    (await elsewhere.ask({ type: 'create_race', game, puzzle, seats: 1 }, 'race')).room;
  const grid = '...481729492567813187329465921856374854273691673914582745692138218735946369148257';
  const rooms = {
    duel: mei.room,
    sudoku: await practise('sudoku', `..6${grid.slice(3, 80)}.`),
    24: await practise('24', '3 3 8 8'),
    2048: await practise('2048', '2 2 4 0/0 0 0 0/0 0 0 0/0 0 0 0'),
  };
  await mei.page.close();
  const baseball = { length: 3, symbols: 9, repeats: false, leading_zero: true, from_one: true };
  const written = 1798500000000;
  const stored = {
    token,
    linked: true,
    prefs: {
      name: 'Mei',
      language: 'en',
      notation: 'hits',
      theme: 'dark',
      hideSecret: true,
      sound: false,
      vibration: false,
      setups: {
        bot: { rules: baseball, level: 'master', clock: 30, first: 'me', equalTurns: false },
        'party-24': { sit: false, seconds: 120, options: { grade: 'hard', hands: 3, highest: 10 } },
      },
    },
    pads: {
      [rooms.duel]: {
        draft: '56',
        notes: { 1: 'out', 4: 'in' },
        pending: { code: '1234', turn: 1 },
        commitments: (await server.game(rooms.duel)).seats.map((seat) => seat.commitment),
        seenLate: true,
        written,
      },
      [rooms.sudoku]: {
        kept: {
          marks: ['35', ...Array(80).fill('')],
          changes: [{ cell: 0, symbol: '.', marks: { 0: '3' } }],
        },
        written,
      },
      [rooms[24]]: {
        kept: { hand: 0, merges: [[2, '/', 0]], picked: 0, operator: null },
        written,
      },
      [rooms[2048]]: { outbox: { from: 0, moves: ['L', 'L'] }, written },
    },
    solver: {
      rules: baseball,
      clues: [{ code: '123', a: 1, b: 1 }],
      advice: { remaining: 36, exact: true, guess: '134' },
      problem: null,
      editing: null,
      text: '1H',
      previous: null,
    },
    'slide solver': { text: '1 2 3 4', size: 3 },
    'sudoku.solver': grid,
    '2048.best': 20480,
  };
  const player = await visit(server.url, { locale: 'ja-JP' });
  const { page } = player;
  await player.token();
  await store(player, stored);
  const open = (path) => page.goto(server.url + path);

  await open(`r/${rooms.duel}`);
  await expect(player.myRows).toHaveText(['12340H1B']);
  await expect(player.entry).toHaveValue('56');
  await expect(player.button('4, circled')).toBeVisible();
  await expect(page.locator('.peek')).toContainText('••••');
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
  await jun.resign();
  await player.sees('You won');
  await page.reload({ waitUntil: 'networkidle' });
  await expect(page.locator('.verdict.late')).toBeVisible();
  await expect(player.text('Keep your games')).toBeHidden();

  await open(`r/${rooms.sudoku}`);
  await expect(page.locator('#cell-0')).toHaveText('35');
  await page.keyboard.press('u');
  await expect(page.locator('#cell-0')).toHaveText('3');
  await open(`r/${rooms[24]}`);
  await expect(page.locator('.number-card[aria-pressed=true] b')).toHaveText('8/3');
  await open(`r/${rooms[2048]}`);
  await expect.poll(() => movesIn(server, rooms[2048])).toBe(2);
  // The best score is the record's, which has no game yet.
  await expect(page.locator('.figures dd').last()).toHaveText('0');

  await player.home();
  await expect(page.getByLabel('Your name')).toHaveValue('Mei');
  await expect(page.locator('#terms-bot')).toHaveText(
    'Master · Number baseball · 30 seconds a guess · I start · First to solve wins at once',
  );
  await player.start('Carry on at guess 2');
  await expect(page.locator('form .tiles')).toHaveText('134');
  await expect(player.entry).toHaveValue('1H');
  await open('#game/24');
  await expect(page.locator('#terms-party-24')).toHaveText(
    'Hard · 3 hands · 1 to 10 · 2 minutes · Host only',
  );
  await open('');
  await player.setUp('Play a friend', ['Classic', '6 digits']);
  await expect(page.locator('#terms-bot'), 'the next choice is for all').toContainText(
    'Master · 6 digits · 30 seconds',
  );
  await open('#solver/slide');
  await expect(player.entry).toHaveValue('1 2 3 4');
  await expect(page.getByRole('radio', { name: '3×3' })).toBeChecked();
  await open('#solver/sudoku');
  await expect(page.locator('#cell-3')).toHaveText('4');
  await player.button('Language and settings').click();
  await expect(page.getByRole('checkbox', { name: /sound|vibrat/i, checked: false })).toHaveCount(
    2,
  );
});

test('what 0.3.0 stored in the browser still holds', async ({ duel, visit, server }) => {
  const { mei, jun } = await duel();
  await mei.guess('4675');
  const [friend, token] = [mei.room, await mei.token()];
  await mei.page.close();
  const dump = readFileSync(new URL('support/stored-0.3.0.json', import.meta.url), 'utf8');
  const old = JSON.parse(dump);
  const elsewhere = await Racer.connect(server, 'Mei', token);
  const puzzle = old['sudoku.solver'];
  const practice = { type: 'create_race', game: 'sudoku', puzzle, seats: 1 };
  const { room: sudoku } = await elsewhere.ask(practice, 'race');
  elsewhere.socket.close();
  // The player and two of their rooms are this server's now. A waiting move's key names its player.
  const stored = dump
    .replaceAll(old.token, token)
    .replaceAll(old.token.slice(0, 8), token.slice(0, 8))
    .replaceAll('AKMY8D', friend)
    .replaceAll('24783E', sudoku);

  const player = await visit(server.url, { serviceWorkers: 'block' });
  const { page } = player;
  // The newcomer's own lists must not be written after the stored ones.
  await page.waitForFunction(() => localStorage.getItem('bullpen:/:lists'));
  let isOnline = false;
  await page.routeWebSocket(/ws$/, (socket) =>
    isOnline ? socket.connectToServer() : socket.close(),
  );
  const open = (path) => page.goto(server.url + path);
  await open('healthz');
  await store(player, JSON.parse(stored));

  await open('');
  await expect(player.offline).toBeVisible();
  await expect(page.getByLabel('Your name')).toHaveValue('Mei');
  await expect(page.locator('#terms-friend')).toHaveText('5 digits · No clock · Both at once');
  await expect(page.locator('#terms-bot')).toContainText('Head start: You +2');
  await expect(player.link('All (3)')).toBeVisible();
  await player.link(/Medium bot/).click();
  await expect(player.myRows).toHaveText(['567891A1B']);
  await expect(player.entry).toHaveValue('9_7');
  await expect(player.button('3, crossed out')).toBeVisible();
  for (const name of ['Notes', 'Places']) await player.button(name).click();
  const note = (place, name) =>
    page.getByRole('group', { name: `Place ${place}` }).getByRole('button', { name });
  await expect(note(1, '5, crossed out')).toBeVisible();
  await expect(note(2, '6, circled')).toBeVisible();

  await open(`r/${sudoku}`);
  await expect(page.locator('#cell-0')).toHaveText('35');
  await expect(page.locator('#cell-80')).toHaveText('7');
  expect(await movesIn(server, sudoku)).toBe(0);

  isOnline = true;
  await open(`r/${friend}`);
  await expect.poll(() => movesIn(server, sudoku)).toBe(1);
  await expect(player.button('Take back')).toBeVisible();
  await jun.guess('0198');
  await expect(player.myRows).toHaveText(['46751A3B', '45892A0B']);
  await player.button('React').click();
  await expect(page.getByLabel('Mute')).toBeChecked();
  await open(`r/${sudoku}`);
  await expect(page.locator('#cell-80')).toHaveText('7');
  for (const key of 'uu') await page.keyboard.press(key);
  await expect(page.locator('#cell-0')).toHaveText('3');
});
