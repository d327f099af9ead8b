// Runs axe on the screens that no other test leads through. Pages and games come from the client's
// own lists, so a new one is checked without a word here.

import { GAMES } from '../../client/games/list.js';
import { audit } from './support/audit.js';
import { hostedRace, Racer } from './support/crowd.js';
import { expect, test } from './support/fixtures.js';

async function auditLoaded(player) {
  await player.heading.waitFor();
  await expect(player.text(/Loading…|Connecting…/)).toHaveCount(0);
  await audit(player);
}

/** The hashes of the pages that are about one game, or of those that are not. */
const pages = ({ page }, ofGame) =>
  page.evaluate((ofGame) => {
    const { PAGES } = $modules['screens.js'];
    return Object.keys(PAGES).filter((name) => PAGES[name].length > 0 === ofGame);
  }, ofGame);

test('every page passes axe', async ({ visit, server }) => {
  const player = await visit();
  const names = await pages(player, false);
  expect(names).toContain('privacy');
  for (const name of names) {
    await player.page.goto(`${server.url}#${name}`);
    await auditLoaded(player);
  }
});

for (const game of Object.keys(GAMES)) {
  test(`every screen of ${game} passes axe`, async ({ visit, server }) => {
    const player = await visit();
    const { page } = player;
    const names = await pages(player, true);
    expect(names).toContain('solver');
    for (const name of names) {
      await page.goto(`${server.url}#${name}/${game}`);
      await auditLoaded(player);
    }

    const { host, room } = await hostedRace(server, player, { game, puzzle: undefined });
    await Racer.join(server, room, 'Jun');
    await host.ask({ type: 'start' }, 'race');
    await player.sees('Get ready');
    await audit(player);
    await page.locator('.dock').waitFor();
    await audit(player);
    await player.button('How to play').click();
    await auditLoaded(player);
    await page.keyboard.press('Escape');
    await player.giveUp();
    await page.locator('.sidelines').waitFor();
    await audit(player);
    await host.ask({ type: 'finish' }, 'race');
    await page.locator('.banner').waitFor();
    await audit(player);
    const stranger = await visit(`${page.url()}#result`);
    await stranger.sees('Try this puzzle');
    await audit(stranger);
  });
}

test('a Sudoku’s drawn hint and a room that was closed pass axe', async ({ visit, server }) => {
  const player = await visit();
  await player.play('sudoku', 'Practice');
  await player.tap(['Note all', 'Hint', 'More', 'More']);
  await audit(player);
  const { host } = await hostedRace(server, player);
  await host.ask({ type: 'resign' }, 'race');
  await player.sees('closed');
  await audit(player);
});
