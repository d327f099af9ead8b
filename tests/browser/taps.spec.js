// Fingers, keys and small screens.

import { expect, test } from './support/fixtures.js';

test.describe('the second half of a double tap does nothing', () => {
  test('on the keypad that a start button brought', async ({ visit }) => {
    const player = await visit(undefined, { viewport: { width: 375, height: 553 } });
    const again = await player.doubleTap(await player.way('Practice'));
    await player.sees('Your turn');
    await again();
    await player.tap('9');
    await expect(player.entry).toHaveValue('9');
  });

  test('on the dialog that the first half opened', async ({ visit }) => {
    const player = await visit();
    const again = await player.doubleTap(player.button('How to play'));
    await again();
    await expect(player.page.getByRole('dialog')).toBeVisible();
  });

  test('after a good guess', async ({ duel }) => {
    const { mei } = await duel();
    await mei.tap('1234');
    const again = await mei.doubleTap(mei.button('Guess'));
    await expect(mei.myRows).toHaveCount(1);
    await again();
    await expect(mei.remark).not.toHaveClass(/refusal/);
  });

  test('on the button that takes a rematch back', async ({ duel }) => {
    const { mei, jun } = await duel();
    await mei.resign();
    const again = await mei.doubleTap(mei.button('Rematch'));
    await mei.button('Withdraw the offer').waitFor();
    await again();
    await jun.button('Rematch').click();
    await mei.sees('Choose your secret');
  });
});

test('the Resign dialog goes when the game ends', async ({ duel }) => {
  const { mei, jun } = await duel();
  await mei.button('Resign').click();
  await jun.resign();
  await mei.sees('You won!');
  await expect(mei.page.getByRole('dialog')).toBeHidden();
});

test('after the help is closed, Enter sends the clicked guess', async ({ duel }) => {
  const { mei } = await duel();
  await mei.button('How to play').click();
  await mei.button('Close').click();
  await mei.tap('3816');
  await mei.guess('');
  await expect(mei.page.getByRole('dialog')).toBeHidden();
});

test('notes and hints have keys, and notes leave the guess alone', async ({ visit }) => {
  const player = await visit();
  await player.start('Practice');
  await player.sees('Your turn');
  await player.page.keyboard.type('1234n78');
  await player.page.keyboard.press('Backspace');
  await player.enter('');
  await expect(player.button('Notes')).toHaveAttribute('aria-pressed', 'false');
  await expect(player.page.locator('.key.out')).toHaveText(['7']);
  await expect(player.entry).toHaveValue('1234');

  await player.page.keyboard.press('h');
  await expect(player.remark).toContainText('Try');
  const hint = await player.remark.textContent();
  await player.page.reload();
  await expect(player.remark).toHaveText(hint);
  await expect(player.myRows).toHaveCount(0);
});

for (const [length, symbols, secrets, guess] of [
  [4, 10, ['0123', '4567'], '3456'],
  [6, 10, ['012345', '456789'], '345678'],
  [10, 16, ['0123456789', 'edcba98765'], '6789abcdef'],
]) {
  test(`codes of ${length} are legible beside the whole keypad on small phones`, async ({
    duel,
  }) => {
    const menus = { Symbols: symbols };
    const { mei, jun } = await duel({ choices: [`${length} digits`], menus, secrets });
    for (let turn = 0; turn < 5; turn++) {
      const rotated = guess.slice(turn) + guess.slice(0, turn);
      const code = turn < 4 ? rotated : [...guess].reverse().join('');
      for (const player of [mei, jun]) await player.guess(code);
    }
    await expect(mei.theirRows).toHaveCount(5);
    for (const [width, height] of [
      [320, 454],
      [375, 553],
      [568, 320],
    ]) {
      await mei.page.setViewportSize({ width, height });
      const rows = [mei.myRows.last(), mei.theirRows.last()];
      for (const part of [...rows, mei.heading, mei.button('9'), mei.button('Guess')]) {
        await expect(part).toBeInViewport({ ratio: 0.99 });
      }
      for (const row of rows) {
        const last = await row.locator('.code > span').last().boundingBox();
        expect(last.x + last.width).toBeLessThanOrEqual(
          (await row.locator('.badges').boundingBox()).x,
        );
        const size = (code) => Number.parseFloat(getComputedStyle(code).fontSize);
        expect(await row.locator('.code').evaluate(size)).toBeGreaterThanOrEqual(14);
      }
      expect(await mei.page.evaluate(() => document.documentElement.scrollHeight)).toBe(height);
    }
  });
}

test('a key does not set the page’s language again, which would restyle all of it', async ({
  duel,
}) => {
  const { mei } = await duel();
  await mei.page.evaluate(() => {
    window.changed = [];
    const note = (changes) => window.changed.push(...changes.map((it) => it.attributeName));
    new MutationObserver(note).observe(document.documentElement, { attributes: true });
  });
  await mei.page.keyboard.type('12');
  await expect(mei.entry).toHaveValue('12');
  expect(await mei.page.evaluate(() => window.changed)).not.toContain('lang');
});
