import { audit } from './support/audit.js';
import { guess, hostedRace, racing, solve } from './support/crowd.js';
import { expect, test } from './support/fixtures.js';

test.describe('axe finds no violation', () => {
  test.slow();

  test('in a party, on a phone and on a big screen', async ({ visit }) => {
    const host = await visit();
    await host.start('Party');
    await host.sees('Invite everyone');
    const link = host.page.url();
    const guest = await visit(link, { locale: 'zh-CN' });
    await guest.sees('有人邀你');
    await audit(guest);
    await guest.button('加入').click();
    await host.button('Add a bot').click();
    await host.button('Add').click();
    await audit(host);
    const screen = await visit(`${link}#screen`, { viewport: { width: 1920, height: 1080 } });
    await screen.sees('Scan to join');
    await audit(screen);

    await host.button('Start the race').click();
    await solve(guest);
    await audit(guest);
    await audit(screen);
    await audit(host);
    await host.page.locator('.ticker').click();
    await audit(host);
    await host.button('End the round').click();
    await host.button('End it now').click();
    await screen.sees('won');
    await audit(screen);
    await audit(host);
    await host.games();
    await expect(host.page.locator('.game')).toBeVisible();
    await audit(host);
    const stranger = await visit(link);
    await stranger.sees('This round is over');
    await audit(stranger);
    await stranger.link('Try this puzzle').click();
    await audit(stranger);
  });

  test('in the daily puzzle', async ({ visit, server }) => {
    const player = await visit(`${server.url}#daily`);
    await audit(player);
    await player.button('Play').click();
    await solve(player);
    await expect(player.text('so far')).toBeVisible();
    await audit(player);
    await player.link('Review').click();
    await player.page.locator('.chart').waitFor();
    await audit(player);
  });
});

test('a race’s texts follow a change of language', async ({ visit }) => {
  const player = await visit();
  await player.raceAlone();
  await racing(player);
  await player.button('Language and settings').click();
  await player.page.getByRole('radio', { name: '繁體中文' }).click();
  await player.page.keyboard.press('Escape');
  await player.sees('練習');
  await player.button('提示').click();
  await expect(player.remark).toContainText('試試');
});

test('the board and the keypad fit the smallest phones', async ({ visit, server }) => {
  const player = await visit();
  const { host } = await hostedRace(server, player, { bots: Array(49).fill('easy') });
  await host.ask({ type: 'start' }, 'race');
  await guess(player, '0123');
  for (const [width, height] of [
    [320, 568],
    [568, 320],
  ]) {
    await player.page.setViewportSize({ width, height });
    for (const part of [player.button('Guess'), player.myRows, player.page.locator('.ticker')]) {
      await expect(part).toBeInViewport({ ratio: 1 });
    }
  }
});
