import { expect, test } from './support/fixtures.js';

test('a game against the bot is played to its end, and its review can be shared', async ({
  visit,
}) => {
  const player = await visit(undefined, { permissions: ['clipboard-read', 'clipboard-write'] });
  await player.setUp('Play the bot', ['Master']);
  await player.start('Play the bot');
  await player.button('Roll').click();
  await player.button('Lock it in').click();
  await player.followHints();
  await player.sees(/You won!|You lost|A draw/);
  await expect(player.page.getByText('Hints used')).toBeVisible();
  const guesses = await player.page.locator('.guess').count();

  if (await player.button('Show the secret').isVisible())
    await player.button('Show the secret').click();
  await player.page.getByRole('link', { name: 'Review' }).click();
  await player.sees('Review');
  await player.button('Share').click();
  await expect(player.page.getByText('Copied')).toBeVisible();
  const reader = await visit(await player.page.evaluate(() => navigator.clipboard.readText()));
  await expect(reader.page.locator('.judged')).toHaveCount(guesses);
  await expect(reader.page.locator('.judged').first()).toContainText('5,040 →');
  await expect(reader.page.getByRole('img', { name: /Master bot: 5040, / })).toBeVisible();
});

test('the bot’s instant reply is shown after a beat', async ({ visit, server }) => {
  const player = await visit();
  await player.page.clock.install();
  await player.setUp('Play the bot', ['10 digits', 'Me']);
  await player.start('Play the bot');
  await player.setSecret('8062749153');
  await player.sees('Your turn');
  await player.page.clock.pauseAt(await player.page.evaluate(() => Date.now() + 10_000));
  await player.guess('0123456789');
  await expect.poll(async () => (await server.game(player.room)).guesses).toHaveLength(2);
  await player.page.clock.runFor(400);
  await expect(player.theirRows).toHaveCount(0);
  await player.page.clock.runFor(600);
  await expect(player.theirRows).toHaveCount(1);
});

test('a solo puzzle is solved, shared and kept among past games', async ({ visit, server }) => {
  const player = await visit(undefined, { permissions: ['clipboard-read', 'clipboard-write'] });
  await player.setUp('Practice', ['Mastermind']);
  await player.start('Practice');
  await player.followHints();
  await player.sees('Solved!');
  await player.button('Share').click();
  await expect(player.page.getByText('Copied')).toBeVisible();
  const text = await player.page.evaluate(() => navigator.clipboard.readText());
  expect(text).toContain(`🔴🔴🔴🔴 4B0W 💡\n${server.url}r/${player.room}`);

  expect(text).toMatch(/solved the puzzle.*\n💡 Hints used: \d/);

  await player.page.reload();
  await expect(player.button('Another puzzle')).toBeVisible();
  await player.games();
  await player.page.getByRole('link', { name: /Practice.*Solved!/ }).click();
  await player.button('Another puzzle').click();
  await player.sees('Your turn');
});

test('a bot fills the seat that no friend took', async ({ visit }) => {
  const player = await visit();
  await player.invite();
  await player.choose('Easy');
  await player.button('Add a bot').click();
  await player.setSecret('0123');
  await expect(player.page.getByRole('heading', { name: 'Easy bot', exact: true })).toBeVisible();
});

test('a repeated guess is sent only after a warning, and the review says that it told nothing', async ({
  duel,
}) => {
  const { mei, jun } = await duel();
  await mei.guess('1234');
  await jun.guess('5678');
  await mei.sees('Your turn');
  await mei.enter('1234');
  await expect(mei.remark).toHaveText('You have guessed this before.');
  await expect(mei.myRows).toHaveCount(1);
  await mei.guess('');
  await mei.resign();
  await mei.page.getByRole('link', { name: 'Review' }).click();
  const second = mei.page.locator('.judged').nth(1);
  await expect(second).toContainText('1,440 → 1,440');
  await expect(second).toContainText('Told nothing new');
  await expect(second).toContainText('Its answer was already known');
});

test('number baseball has no 0, and is answered in the chosen notation', async ({ visit }) => {
  const player = await visit();
  await player.button('Language and settings').click();
  await player.choose('Hit & Blow');
  await player.page.keyboard.press('Escape');
  await player.setUp('Play the bot', ['Number baseball', 'Me']);
  await player.start('Play the bot');
  await expect(player.page.locator('.key')).toHaveText([...'123456789']);
  await player.page.keyboard.type('0');
  await expect(player.remark).toContainText('Use 1 to 9');
  await player.page.keyboard.press('Backspace');
  await player.setSecret('987');
  await player.sees('Your turn');
  await player.guess('123');
  await expect(player.myRows).toHaveText([/^123\dH\dB$/]);
});

test('Mastermind is played with coloured pegs that keep their digits', async ({
  visit,
  server,
}) => {
  const player = await visit();
  await player.setUp('Play the bot', ['Mastermind', 'Me']);
  await player.start('Play the bot');
  await player.setSecret('0123');
  await player.sees('Your turn');
  await player.guess('0145');
  await expect(player.myRows).toHaveText(['0145']);
  const [{ a, b }] = (await server.game(player.room)).guesses;
  await expect(player.myRows.locator('.black')).toHaveCount(a);
  await expect(player.myRows.locator('.white')).toHaveCount(b);
  const colours = (pegs) => new Set(pegs.map((peg) => getComputedStyle(peg).backgroundColor)).size;
  await expect.poll(() => player.page.locator('.key > span').evaluateAll(colours)).toBe(6);
});
