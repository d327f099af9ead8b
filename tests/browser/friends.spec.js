import { audit } from './support/audit.js';
import { expect, test } from './support/fixtures.js';

const SMALL = { width: 320, height: 568 };
const shrink = (...players) => Promise.all(players.map(({ page }) => page.setViewportSize(SMALL)));
const heads = ({ page }) => page.locator('.player');

test('both guess at once, and neither sees the other’s guess before their own', async ({
  visit,
}) => {
  const mei = await visit(undefined, { viewport: SMALL });
  await mei.page.getByLabel('Your name').fill('Mei');
  await mei.setUp('Play a friend', [], { 'Time for each guess': 86400 });
  const first = await mei.invite();
  await expect(mei.text('halves the visits')).toBeVisible();
  await mei.button('Switch, with a new link').click();
  await expect(mei.text('1 day a guess · Both at once')).toBeVisible();
  const link = mei.page.url();
  expect(link).not.toBe(first);
  const jun = await visit(link, { viewport: SMALL });
  await expect(jun.text('both guess in each round')).toBeVisible();
  await jun.button('Join').click();
  await mei.setSecret('0123');
  await jun.setSecret('4567');
  const watcher = await visit(`${link}#watch`);
  await watcher.sees('Both are guessing');

  await jun.guess('0198');
  await expect(jun.myRows).toHaveText(['01982A0B']);
  for (const other of [mei, watcher]) {
    await expect(other.text('Has guessed')).toBeVisible();
    await expect(other.page.locator('.guess, .closeness')).toHaveCount(0);
  }
  await audit(mei);
  await mei.guess('4675');
  await expect(mei.theirRows).toHaveText(['01982A0B']);
  await expect(heads(mei).first()).not.toContainText('Down to');
  await expect(heads(mei).last()).toContainText('Down to 180 codes');
  await expect(watcher.page.locator('.closeness')).toHaveText([
    'Down to 8 codes',
    'Down to 180 codes',
  ]);

  await mei.guess('4567');
  await mei.sees('Solved! Waiting for');
  await jun.sees('Your turn');
  await jun.guess('0123');
  await mei.sees('A draw');
});

test('a head start against the bot is shown, and taken first', async ({ visit }) => {
  const mei = await visit(undefined, { viewport: SMALL });
  await mei.setUp('Play the bot', ['My opponent', '6 digits'], { 'Head start': 2 });
  await expect(mei.text('Head start: You +2')).toBeVisible();
  await mei.start('Play the bot');
  await mei.setSecret('012345');
  await expect(mei.text('Free guess 1 of 2')).toBeVisible();
  await mei.guess('456789');
  await expect(mei.text('Free guess 2 of 2')).toBeVisible();
  await expect(heads(mei).first()).toContainText('Head start +2');
  await expect(mei.theirRows).toHaveCount(0);
  await audit(mei);
});

test('a free guess is counted beside a running clock', async ({ duel }) => {
  const { mei } = await duel({ menus: { 'Head start': 2, 'Time for each guess': 60 } });
  await expect(mei.page.locator('.status .clock')).toBeVisible();
  await expect(mei.text('Free guess 1 of 2')).toBeVisible();
});

test('an offer leaves Home its banner where there is room, and fits in Russian', async ({
  duel,
}) => {
  const { mei, jun } = await duel();
  await mei.resign();
  await jun.sees('You won');
  await jun.home();
  await mei.button('Change the next game').click();
  await mei.page.getByLabel('Head start').selectOption('1');
  await mei.choose('Both at once');
  await mei.button('Propose').click();
  await jun.button('Accept').waitFor();
  await jun.page.setViewportSize({ width: 360, height: 720 });
  await expect(jun.heading).toBeInViewport({ ratio: 1 });

  await jun.page.evaluate(() => localStorage.setItem('bullpen:/:prefs', '{"language":"ru"}'));
  await shrink(jun);
  await jun.page.reload();
  await jun.button('Принять').waitFor();
  await jun.page.locator('.friend').waitFor();
  await expect(jun.link('Ваши игры')).toBeInViewport({ ratio: 1 });
});

test('a proposal is countered, declined and accepted from home', async ({ duel }) => {
  const { mei, jun } = await duel();
  await shrink(mei, jun);
  await mei.resign();
  await jun.sees('You won');
  await jun.home();
  await mei.button('Change the next game').click();
  await mei.setLength(5);
  await mei.page.getByLabel('Head start').selectOption('1');
  await audit(mei);
  await mei.button('Propose').click();
  await expect(mei.text(/You propose: 5 different.*You \+1/)).toBeVisible();

  await expect(jun.link(/5 digits · Head start: Opponent \+1/)).toBeVisible();
  await jun.page.locator('.friend').waitFor();
  await expect(jun.link('Your games')).toBeInViewport({ ratio: 1 });
  await audit(jun);
  await jun.button('Change').click();
  await jun.choose('Both at once');
  await jun.button('Propose').click();
  await expect(mei.text(/proposes a rematch: 5 different.*Both at once.*You \+1/)).toBeVisible();
  await audit(mei);
  await mei.home();
  await mei.button('Decline').click();
  await expect(jun.text('declined the rematch')).toBeVisible();
  await expect(mei.page.locator('.list.waiting')).toBeHidden();

  await jun.button('Change the next game').click();
  await jun.setLength(3);
  await jun.button('Propose').click();
  await mei.button('Accept').click();
  await mei.setSecret('012');
  await jun.setSecret('345');
});

test('a lopsided score suggests a head start for whoever trails', async ({ duel }) => {
  const { mei, jun } = await duel();
  for (const wins of [1, 2]) {
    await mei.resign();
    await expect(jun.page.locator('.all-time strong')).toHaveText(`${wins} – 0`);
    await expect(jun.text('lopsided')).toBeHidden();
    for (const player of [mei, jun]) await player.button('Rematch').click();
    await mei.setSecret('0123');
    await jun.setSecret('4567');
  }
  await mei.resign();
  await jun.page.getByRole('button', { name: /Give .Mei. a head start/ }).click();
  await jun.button('Propose').click();
  await expect(mei.text('Head start: You +1')).toBeVisible();
});

test('a reaction waits for a friend who is away, and can be muted', async ({ duel }) => {
  const { mei, jun } = await duel();
  await shrink(mei, jun);
  await mei.guess('4675');
  await jun.home();
  await mei.button('React').click();
  await audit(mei);
  await mei.button('So close!').click();
  await jun.link(/So close!/).click();
  await expect(heads(jun).last()).toContainText('So close!');
  await audit(jun);
  await jun.page.keyboard.press('r');
  await jun.page.getByLabel('Mute').check();
  await jun.button('Wow!').click();
  await expect(heads(mei).last()).toContainText('Wow!');
  await expect(jun.text('So close!')).toBeHidden();
});

test('an early guess plays itself, unless it is taken back or on a last chance', async ({
  duel,
}) => {
  const { mei, jun } = await duel();
  await shrink(jun);
  await jun.tap('0198');
  await jun.button('Play on my turn').click();
  await jun.page.reload();
  await expect(jun.button('Take back')).toBeVisible();
  await audit(jun);
  await mei.guess('4675');
  await expect(jun.myRows).toHaveText(['01982A0B']);

  await jun.enter('0145');
  await jun.button('Take back').click();
  await mei.guess('4657');
  await jun.sees('Your turn');
  await expect(jun.entry).toHaveValue('0145');
  await jun.entry.focus();
  await jun.guess('');

  await jun.enter('0167');
  await expect(jun.button('Take back')).toBeVisible();
  await mei.guess('4567');
  await jun.sees('Last chance');
  await expect(jun.entry).toHaveValue('0167');
  await expect(jun.myRows).toHaveCount(2);
});

test('the end names the turning point, and the loser finishes unscored', async ({
  duel,
  server,
}) => {
  const { mei, jun } = await duel();
  await shrink(jun);
  await mei.guess('4675');
  await jun.guess('0198');
  await mei.guess('4567');
  await jun.guess('0132');
  await expect(mei.text(/Turning point: .Mei.’s guess 1 cut 5,040 codes to 8/)).toBeVisible();
  await jun.sees('You lost');
  await expect(jun.page.locator('.secrets')).toHaveCount(0);
  await audit(jun);
  await jun.link('Review').click();
  await jun.sees('The review gives the secret away');
  await jun.link('Finish your puzzle').click();
  await jun.sees('Finish your puzzle');
  await jun.enter('1023');
  await jun.page.reload();
  await expect(jun.myRows).toHaveText(['01982A0B', '01322A2B', '10232A2B']);
  await audit(jun);
  await jun.enter('0123');
  await expect(jun.text('You found it on guess 4')).toBeVisible();
  await expect(jun.page.locator('.secrets .tiles')).toHaveText(['4567', '0123']);
  expect((await server.game(jun.room)).guesses).toHaveLength(4);
});

test('six digits at 320 px: gaps and notes by place, by touch and by keys, over a reload', async ({
  duel,
}) => {
  const { mei } = await duel({ choices: ['6 digits'], secrets: ['012345', '456789'] });
  await shrink(mei);
  const { keyboard } = mei.page;
  await mei.guess('012345');
  const { x, y } = await mei.page.locator('.entry .tile').nth(2).boundingBox();
  await mei.page.mouse.click(x + 10, y + 10);
  await mei.tap('7');
  await expect(mei.entry).toHaveValue('__7');
  for (const key of ['9', 'ArrowRight', 'ArrowRight', 'ArrowRight', '4']) await keyboard.press(key);
  await expect(mei.entry).toHaveValue('9_7_4');
  await keyboard.press('Enter');
  await expect(mei.remark).toContainText('exactly 6');

  const place = (number) => mei.page.getByRole('group', { name: `Place ${number}` });
  for (const key of ['n', 'p', '0', 'ArrowDown', '5', '5']) await keyboard.press(key);
  await place(6).getByRole('button', { name: '9' }).click();
  await audit(mei);
  await expect(mei.button('Done')).toBeInViewport({ ratio: 1 });
  await expect(mei.myRows).toBeInViewport();

  await mei.page.reload();
  await expect(mei.entry).toHaveValue('9_7_4');
  await expect(mei.myRows.locator('.out')).toHaveText(['0']);
  await keyboard.press('Backspace');
  await expect(mei.entry).toHaveValue('9_7');
  for (const name of ['Notes', 'Places']) await mei.button(name).click();
  await expect(place(2).getByRole('button', { name: '5, circled' })).toBeVisible();
  await expect(place(6).getByRole('button', { name: '9, crossed out' })).toBeVisible();
});

test('the clash warning is asked for, and never given against a person', async ({ duel }) => {
  const { mei, jun } = await duel();
  await mei.button('Language and settings').click();
  await mei.page.getByLabel('clashes with a clue').check();
  await mei.page.keyboard.press('Escape');
  await mei.guess('4675');
  await jun.guess('0198');
  await mei.tap('0123');
  await expect(mei.entry).toHaveValue('0123');
  await expect(mei.remark).not.toContainText('clashes');

  await mei.home();
  await mei.setUp('Play the bot', ['Me', '6 digits']);
  await mei.start('Play the bot');
  await mei.setSecret('012345');
  await mei.guess('456789');
  await mei.sees('Your turn');
  await mei.tap('456789');
  await expect(mei.remark).toHaveText('Help: this clashes with guess 1');
  await audit(mei);
});

test('the page counts the codes left as plain scoring does', async () => {
  const { codesLeft } = await import('../../client/games/codes/left.js');
  const { PRESETS, alphabet, readCode, score } = await import('../../client/rules.js');
  for (const preset of Object.values(PRESETS)) {
    const rules = { ...preset, length: 3 };
    const grow = (codes) => codes.flatMap((code) => alphabet(rules).map((symbol) => code + symbol));
    const all = grow(grow(grow(['']))).filter((code) => !readCode(code, rules).problem);
    for (let i = 0; i < all.length; i += 37) {
      const clues = [all[7], all.at(-2)].map((code) => ({ code, ...score(code, all[i]) }));
      const fits = (secret) =>
        clues.every(({ code, a, b }) => `${Object.values(score(code, secret))}` === `${a},${b}`);
      expect(codesLeft(rules, clues)).toEqual({ count: all.filter(fits).length, exact: true });
    }
  }
  expect(codesLeft({ ...PRESETS.classic, length: 6 }, [])).toEqual({ count: 151200, exact: true });
  // So many orders of ten symbols leave none in its place.
  const clue = { code: '0123456789', a: 0, b: 10 };
  const { count, exact } = codesLeft({ ...PRESETS.classic, length: 10 }, [clue]);
  expect(exact).toBe(false);
  expect(count / 1_334_961).toBeCloseTo(1, 1);
});
