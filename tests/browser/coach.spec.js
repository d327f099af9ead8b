import { audit } from './support/audit.js';
import { expect, test } from './support/fixtures.js';

const PHONE = { viewport: { width: 360, height: 640 } };
const LOCK = '682=1A0B 614=0A1B 206=0A2B 738=0A0B 780=0A1B';

async function ownPuzzle(player, server, text) {
  await player.page.goto(`${server.url}#solver/clues`);
  await player.page.getByLabel('Clues').fill(text);
  await player.button('Check').click();
}

test('a clue puzzle is hinted in stages, and a wrong code is told the clue that it breaks', async ({
  visit,
  server,
}) => {
  const mei = await visit(server.url, PHONE);
  await ownPuzzle(mei, server, '682=1A0B');
  await expect(mei.text('Several codes fit puzzle 1.')).toBeVisible();
  await ownPuzzle(mei, server, `${LOCK}; ${LOCK}`);
  await mei.text('Show how to solve it').first().click();
  await expect(mei.text('The code is 042.')).toBeVisible();
  await mei.button('Play it').click();
  await mei.text('Puzzle 1 of 2').waitFor();

  await mei.button('Hint').click();
  await expect(mei.remark).toContainText('Look at guess 4.');
  await expect(mei.page.locator('.cited .code')).toHaveText(['738']);
  await mei.button('Hint').click();
  const dialog = mei.page.getByRole('dialog');
  await expect(dialog).toContainText('Guess 4 (738) has no right digit, so 3, 7 and 8 are out.');
  await expect(dialog.locator('.fresh')).toHaveCount(3);
  await audit(mei);
  await mei.button('Add to my notes').click();
  await expect(mei.button('7, crossed out')).toBeVisible();
  await mei.button('Hint').click();
  await expect(mei.remark).toContainText('Look at guess 5.');
  await mei.button('Hint').click();
  await mei.button('Tell me the code').click();
  await expect(mei.remark).toHaveText('The code is 042.');

  await mei.enter('052');
  await expect(mei.text('Not 052: then 614 would have got 0A0B, not 0A1B.')).toBeVisible();
  await expect(mei.button('7, crossed out')).toBeHidden();
  await audit(mei);
  await mei.enter('042');
  await mei.sees('Partly solved');
  await audit(mei);
});

test('the daily clue puzzle and a race against the bot are dealt', async ({ visit }) => {
  const mei = await visit(undefined, PHONE);
  await mei.play('clues', 'Play the bot');
  await mei.text('Puzzle 1 of 3').waitFor();
  await mei.button('Skip').click();
  await mei.text('Puzzle 2 of 3').waitFor();
  await mei.play('clues', 'Daily');
  await mei.text('Puzzle 1 of 3').waitFor();
  await expect(mei.button('Hint')).toBeHidden();
});

test('a review leads with guesses lost, opens a row, and offers a missed answer as a puzzle', async ({
  duel,
}) => {
  const { mei, jun } = await duel();
  await mei.page.setViewportSize(PHONE.viewport);
  const rounds = ['4589', '4501', '4576', '4568'];
  for (const code of rounds) {
    await mei.guess(code);
    await jun.guess(code.split('').reverse().join(''));
  }
  await mei.guess('4567');
  await jun.guess('0123');
  await mei.link('Review').click();
  const card = mei.page.locator('section.card').first();
  await expect(card.locator('dt')).toHaveText(['Guesses lost', 'Clues overlooked', 'Luck']);
  await expect(card.locator('.judged').nth(1)).toContainText('Lost 0.06');
  await audit(mei);

  await card.getByRole('button', { name: 'Look closer at guess 3' }).click();
  const dialog = mei.page.getByRole('dialog');
  await expect(dialog.locator('.fits')).toContainText('4567');
  await mei.page.keyboard.press('Escape');
  await card.locator('.judged').nth(1).click();
  await expect(dialog).toContainText(/Why \d+ was better/);
  await audit(mei);
  await mei.button('Try again from here').click();
  await mei.enter('4576');
  await expect(dialog.locator('.guess')).toHaveCount(2);
  await expect(mei.remark).toHaveText(/^Secrets left: \d$/);
  await mei.enter('4567');
  await expect(dialog).toContainText('Cracked it on guess 3.');
  await mei.page.keyboard.press('Escape');
  await expect(card.locator('.judged')).toHaveCount(5);

  await expect(card).toContainText('Before guess 4, the clues left only one code.');
  await card.getByRole('button', { name: /^Solve it as a puzzle/ }).click();
  await mei.text('Puzzle 1 of 1').waitFor();
  await expect(mei.myRows.locator('.badges')).toHaveText(['2A0B', '2A0B', '2A2B']);
});

test('a hint in a solo puzzle names the clues, explains, and only then suggests a guess', async ({
  visit,
}) => {
  const mei = await visit(undefined, PHONE);
  await mei.start('Practice');
  await mei.guess('0123');
  await mei.guess('4567');
  await mei.button('Hint').click();
  await expect(mei.remark).toContainText('Look at');
  await expect(mei.page.locator('.cited').first()).toBeVisible();
  await mei.button('Hint').click();
  await expect(mei.page.locator('.fresh').first()).toBeVisible();
  await mei.button('Suggest a guess').click();
  await expect(mei.remark).toContainText('Try');
  await expect(mei.text('Hints used: 1')).toBeVisible();
});

test('the record gathers the missed answers of several games into one set of puzzles', async ({
  duel,
}) => {
  const { mei, jun } = await duel({ choices: ['3 digits'], secrets: ['012', '456'] });
  // The first three leave only 456, so 654 misses it.
  for (const isRematch of [false, true]) {
    if (isRematch) {
      for (const player of [mei, jun]) await player.button('Rematch').click();
      await mei.setSecret('012');
      await jun.setSecret('456');
    }
    for (const code of ['465', '564', '645', '654']) {
      if (isRematch) await jun.guess(code);
      await mei.guess(code);
      if (!isRematch) await jun.guess(code);
    }
    await mei.resign();
  }
  await mei.games();
  await expect(mei.page.locator('.card', { hasText: 'you missed' })).toContainText('2 games');
  await audit(mei);
  await mei.button('Solve').click();
  await expect(mei.text('Puzzle 1 of 2')).toBeVisible();
});
