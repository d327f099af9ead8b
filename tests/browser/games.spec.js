import { FIRST, GAMES } from '../../client/games/list.js';
import { audit } from './support/audit.js';
import { guess, hostedRace, racing } from './support/crowd.js';
import { expect, NOON, test } from './support/fixtures.js';

test('a game’s page starts a race against a bot, with the options that it shows', async ({
  visit,
}) => {
  const player = await visit();
  await player.link('Practice, quick match').click();
  await player.sees('Bulls and Cows');
  await player.setUp('Play the bot', ['3 digits', 'Easy', 'Race']);
  await expect(player.text('Easy · 3 digits · Race')).toBeVisible();
  await audit(player);
  await player.start('Play the bot');
  await guess(player, '012');
  await expect(player.page.locator('.rival, .lanes').first()).toContainText('Easy bot');
});

test('a hint waits for moves on their way, and lasts with a game’s notes over a reload', async ({
  visit,
  server,
}) => {
  const player = await visit();
  const { host } = await hostedRace(server, player, { puzzle: '4567' });
  await host.ask({ type: 'start' }, 'race');
  await racing(player);
  await player.page.evaluate(async () => {
    const { currentRun } = $modules['race/run.js'];
    for (const move of ['0123', '4589']) currentRun().play(move);
    currentRun().keep({ marks: [4] });
    currentRun().askHint();
  });
  await expect(player.myRows).toHaveCount(2);
  await expect(player.remark).toContainText('Look at guess 2');
  await player.page.reload();
  await expect(player.remark).toContainText('Look at guess 2');
  const kept = () => $modules['race/run.js'].currentRun().kept;
  expect(await player.page.evaluate(kept)).toEqual({ marks: [4] });
});

async function giveUp(player) {
  await player.button('Give up').click();
  await player.page.getByRole('dialog').getByRole('button', { name: 'Give up' }).click();
  await player.page.locator('.banner').waitFor();
}

for (const game of Object.keys(GAMES).filter((game) => game !== FIRST)) {
  test(`${game} is only a tile at home, and has a daily puzzle and puzzles to try`, async ({
    visit,
    server,
  }) => {
    const mei = await visit(server.url, { timezoneId: NOON });
    const fetched = await mei.page.evaluate(() =>
      performance.getEntriesByType('resource').map((entry) => entry.name),
    );
    const own = fetched.flatMap((url) => url.split(`/games/${game}/`).slice(1));
    expect(new Set(own)).toEqual(new Set(['tile/en.json']));
    const tile = mei.page.locator(`.other[href$="/${game}"]`);
    const name = await tile.locator('strong').textContent();
    await expect(tile).not.toContainText('Daily: done');
    await tile.click();
    await mei.sees(name);
    await expect(mei.page).toHaveTitle(`bullpen · ${name}`);
    await mei.start('Daily puzzle');
    await giveUp(mei);
    await expect(mei.text('How everyone did')).toBeVisible();
    await mei.home();
    await expect(tile).toContainText('Daily: done');

    await tile.click();
    await mei.sees(name);
    await mei.start('Practice');
    await giveUp(mei);
    const jun = await visit(mei.page.url());
    await jun.sees('Try this puzzle');
    await jun.button('Play it').click();
    await expect(jun.button('Give up')).toBeVisible();
    await expect(jun.page).toHaveTitle(`bullpen · ${name}`);
  });
}
