import { guess, Racer, racing, solve } from './support/crowd.js';
import { expect, NOON, test } from './support/fixtures.js';

const dateIn = (timeZone, ahead = 0) =>
  new Date(Date.now() + ahead * 86_400_000).toLocaleDateString('sv', { timeZone });
const figure = (player, term) => player.page.locator('.figures div', { hasText: term });

test('the daily puzzle is one attempt, and is shared without spoiling it', async ({
  visit,
  server,
}) => {
  const mei = await visit(server.url, { timezoneId: NOON });
  await mei.start('Daily puzzle');
  await racing(mei);
  const { room } = mei;
  await expect(mei.button('Hint')).toBeHidden();
  await mei.home();
  await mei.start('Daily puzzle');
  const guesses = await solve(mei);
  expect(mei.room).toBe(room);
  await expect(mei.text('Place 1 of 1 so far')).toBeVisible();
  await expect(figure(mei, 'The solver')).toContainText(/\d guess/);
  await expect(figure(mei, 'Streak')).toContainText('1 day');
  await expect(figure(mei, 'Next in')).toContainText(/1[012]:\d\d:\d\d/);
  await mei.link('Review').click();
  await expect(mei.page.locator('.judged')).toHaveCount(guesses.length);
  await mei.link('See the result').click();

  const shared = await mei.fakeShareSheet();
  await mei.button('Share').click();
  await expect.poll(() => shared.length).toBe(1);
  const lines = shared[0].text.split('\n');
  expect(lines.at(-1)).toBe(`${server.url}?openExternalBrowser=1#daily/codes/${dateIn(NOON)}`);
  expect(lines.slice(2, -1)).toHaveLength(guesses.length);
  expect(lines.slice(1, -1).join()).not.toMatch(/\d{4}/);

  const jun = await visit(`${server.url}r/${room}`);
  await jun.sees('Daily puzzle');
  await jun.page.goto(`${lines.at(-1)}。`);
  await jun.button('Play').click();
  await guess(jun, guesses.at(-1));
  await expect(jun.text('Place 1 of 2 so far')).toBeVisible();
  await mei.home();
  await expect(mei.page.locator('.start', { hasText: 'Daily puzzle' })).toContainText('Solved!');
});

test('the day is that of the device’s calendar', async ({ visit, server }) => {
  for (const timezoneId of ['Pacific/Kiritimati', 'Pacific/Pago_Pago']) {
    const dates = [dateIn(timezoneId)];
    const player = await visit(server.url, { timezoneId });
    await player.start('Daily puzzle');
    await racing(player);
    const { daily } = await (await fetch(`${server.url}api/races/${player.room}`)).json();
    expect([...dates, dateIn(timezoneId)]).toContain(daily);
  }
});

test('an attempt belongs to the day on which it began', async ({ visit, server }) => {
  const player = await visit(server.url, { timezoneId: NOON });
  await player.start('Daily puzzle');
  await racing(player);
  const title = await player.heading.textContent();
  await player.page.clock.setSystemTime(Date.now() + 86_400_000);
  await solve(player);
  await expect(player.page.locator('.banner')).toContainText(title);
  await expect(player.link('Today’s puzzle')).toBeVisible();
});

test('a day of 25 hours has one date, and its true length', async ({ visit, server }) => {
  const player = await visit(server.url, { timezoneId: 'Europe/London' });
  await player.page.clock.setFixedTime(new Date('2024-10-27T00:00:00+01:00'));
  await player.start('Daily puzzle');
  await player.button('Give up').click();
  await player.page.getByRole('dialog').getByRole('button', { name: 'Give up' }).click();
  await expect(player.page.locator('.banner')).toContainText('Oct 27');
  await expect(figure(player, 'Next in')).toContainText('25:00:00');
});

test('a past day can be played, and mends no streak', async ({ visit, server }) => {
  const date = dateIn(NOON, -5);
  const other = await Racer.connect(server, 'Jun');
  const { room } = await other.ask({ type: 'daily', game: 'codes', date }, 'race');
  const secret = await other.play(room);
  const player = await visit(server.url, { timezoneId: NOON });
  await player.link('Practice, quick match').click();
  await player.link('Past days').click();
  await player.page.locator('.day').nth(5).click();
  await player.button('Play').click();
  await guess(player, secret);
  await expect(player.text('Solved by 2 of 2')).toBeVisible();
  await expect(figure(player, 'Streak')).toContainText('0 days');

  await player.page.goto(`${server.url}#daily/codes/${dateIn(NOON, 3)}`);
  await player.button('Play').click();
  await expect(player.text('has not begun anywhere')).toBeVisible();
  await player.page.goto(`${server.url}#daily/codes/2026-02-30`);
  await player.sees('names no day');
});

test('a result is found behind pages of newer races', async ({ visit, server }) => {
  const player = await visit(server.url, { timezoneId: NOON });
  const elsewhere = await Racer.connect(server, 'Mei', await player.token());
  for (const date of [dateIn(NOON, -9), dateIn(NOON)]) {
    const request = { type: 'daily', game: 'codes', date };
    await elsewhere.play((await elsewhere.ask(request, 'race', (it) => it.daily === date)).room);
  }
  for (let i = 0; i < 45; i += 1)
    await elsewhere.ask({ type: 'create_race', game: 'codes' }, 'race');
  await player.page.reload();
  await expect(player.page.locator('.start', { hasText: 'Daily puzzle' })).toContainText('Solved!');

  // As if those races were three days old: too old for today's tile, but not for the calendar.
  let pages = 0;
  await player.rewriteMessages((text) => {
    pages += text.includes('"type":"history"');
    return text.replace(/(?<="created":)\d+/g, (seconds) => seconds - 3 * 86_400);
  });
  await player.page.locator('.game').first().waitFor();
  expect(pages).toBeLessThanOrEqual(2);
  await player.link('Practice, quick match').click();
  await player.link('Past days').click();
  await expect(player.page.locator('.day').nth(9)).toContainText('Solved!');
});

test('a link to a day that is still tomorrow here says so', async ({ visit, server }) => {
  // These two zones are 25 hours apart, so the later date has always begun in the first.
  const timezoneId = 'Pacific/Pago_Pago';
  const player = await visit(`${server.url}#daily/codes/${dateIn(timezoneId, 1)}`, { timezoneId });
  await expect(player.text('still tomorrow’s puzzle')).toBeVisible();
  await player.button('Play').click();
  await solve(player);
  await expect(figure(player, 'Streak')).toContainText('0 days');
  await expect(figure(player, 'Next in')).toContainText(/Next in(1?\d|2[0-3]):\d\d(:\d\d)?$/);
  await expect(player.link('Today’s puzzle')).toBeVisible();
});
