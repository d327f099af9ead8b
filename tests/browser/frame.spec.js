// What holds around every game's board.

import { expect, test } from './support/fixtures.js';

const GAMES = ['24', 'sudoku', 'slide', '2048'];

test('the screen stays awake during play, and no longer', async ({ visit }) => {
  const player = await visit();
  const { page } = player;
  await page.evaluate(() => {
    window.locks = 0;
    navigator.wakeLock.request = async () => {
      window.locks += 1;
      return { release: () => (window.locks -= 1) };
    };
  });
  const locks = () => page.evaluate(() => window.locks);
  await player.play('slide', 'Practice');
  await expect.poll(locks).toBe(1);
  await player.giveUp();
  await expect.poll(locks).toBe(0);
});

test('in Chinese, a puzzle’s solver is not said to guess', async ({ visit, server }) => {
  const player = await visit(`${server.url}#game/sudoku`, { locale: 'zh-CN' });
  await expect(player.text('解题器')).toBeVisible();
  await expect(player.text('电脑来猜')).toBeHidden();
});

/** The words and numbers that are spread over two lines. */
const brokenWords = (page) =>
  page.evaluate(() => {
    const broken = [];
    const walker = document.createTreeWalker(document.getElementById('app'), NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const node = walker.currentNode;
      for (const { 0: word, index } of node.data.matchAll(/\p{L}+|\d([,\xa0]?\d)+/gu)) {
        const range = new Range();
        range.setStart(node, index);
        range.setEnd(node, index + word.length);
        if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) broken.push(word);
      }
    }
    return broken;
  });

for (const locale of ['en-GB', 'ru-RU']) {
  test(`at 320 px, large text breaks no word or number in ${locale}`, async ({ visit, server }) => {
    const { page } = await visit(server.url, { locale, viewport: { width: 320, height: 568 } });
    await page.evaluate(() => {
      document.documentElement.style.fontSize = '150%';
    });
    const isWhole = async (screen) => {
      await page.locator(screen).first().waitFor();
      expect.soft(await brokenWords(page), page.url() + screen).toEqual([]);
      expect.soft(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
    };
    const puzzles = { 2048: '16384 16384 0 0/0 0 0 0/0 0 0 0/0 0 0 2' };
    for (const game of GAMES) {
      await page.goto(`${server.url}#game/${game}`);
      await isWhole('.hero > .icon');
      await page.evaluate(
        (request) => $modules['state/place.js'].openRoom('practice', () => request),
        { type: 'create_race', game, seats: 1, puzzle: puzzles[game] },
      );
      await page.locator('[data-board]').press('ArrowLeft');
      await isWhole('.dock');
      await page.locator('header .round').first().click();
      await page.locator('[role=dialog] .primary').click();
      await isWhole('.banner');
      if (game === '2048') continue;
      await page.locator('.brand').click();
      await page.goto(`${server.url}#solver/${game}`);
      await isWhole('.keypad');
    }
  });
}
