import { audit } from './support/audit.js';
import { hostedRace, Racer } from './support/crowd.js';
import { expect, test } from './support/fixtures.js';

const card = (player, value) =>
  player.page.locator('.number-card').filter({ has: player.page.locator(`b:text-is("${value}")`) });

/** Taps cards by their values and signs by their names. A card that is picked already stays so. */
async function tap(player, taps) {
  for (const name of taps) {
    const free = card(player, name).and(player.page.locator('[aria-pressed=false]'));
    await (/\d/.test(name) ? free.first() : player.button(name)).click();
  }
}

/** Opens practice on one hand, by way of the solver page. */
async function practise(player, server, hand) {
  await player.page.goto(`${server.url}#solver/24`);
  await player.sees('24 solver');
  await player.enter(hand);
  await player.button('Play this hand').click();
  await player.text('Hand 1 of 1').waitFor();
}

test('cards merge by taps through fractions, with undo, and survive a reload', async ({
  visit,
  server,
}) => {
  const mei = await visit(server.url, { viewport: { width: 320, height: 568 } });
  await practise(mei, server, '3 3 8 8');
  await tap(mei, ['3', 'Minus', '3', '8', 'Divided by', '0']);
  await expect(mei.remark).toHaveText('Nothing can be divided by zero.');
  await tap(mei, ['Plus', '0', 'Plus', '8']);
  await expect(mei.remark).toContainText('That makes 16, not 24');
  await tap(mei, ['Undo', 'Undo', 'Undo', '8', 'Divided by', '3']);
  await mei.page.reload();
  await tap(mei, ['3', 'Minus', '8/3']);
  await expect(card(mei, '1/3')).toContainText('3−8÷3');
  await expect(mei.button('Check')).toBeInViewport({ ratio: 1 });
  await audit(mei);
  await tap(mei, ['8', 'Divided by', '1/3']);
  await mei.sees('Solved');
  await audit(mei);
});

test('a typed answer is told what is wrong, and kept to be mended', async ({ visit, server }) => {
  const mei = await visit();
  await practise(mei, server, 'a,2,j,k');
  await mei.enter('j+k');
  await expect(mei.remark).toHaveText('Use every card. Left over: 1, 2.');
  await expect(mei.entry).toHaveValue('j+k');
  await mei.button('Hint').click();
  await expect(mei.remark).toContainText('Start with');
  await mei.button('Hint').click();
  await expect(mei.remark).toContainText('= 24');
  await mei.enter('(2-a)');
  await mei.sees('Solved');
});

test('an answer that is said to make another number is refused with its own', async ({
  visit,
  server,
}) => {
  const mei = await visit();
  await practise(mei, server, '3 3 8 8');
  await mei.entry.fill('8÷(3−8÷3)=25');
  await mei.button('Check').click();
  await expect(mei.remark).toHaveText('That makes 24, which is not the number beside the =.');
  await expect(mei.entry).toHaveValue('8÷(3−8÷3)=25');
});

test('a skip shows a solution at once in practice, and a double tap skips one hand', async ({
  visit,
}) => {
  const mei = await visit();
  await mei.play('24', 'Practice');
  const again = await mei.doubleTap(mei.button('Skip'));
  await expect(mei.remark).toContainText(/The hand you skipped: .+ = 24/);
  await again();
  await mei.button('Hint').click();
  await expect(mei.remark).toContainText('Start with');
  await expect(mei.text('Hand 2 of 5')).toBeVisible();
});

test('beside another person, a skipped hand’s solution waits for the finish', async ({
  visit,
  server,
}) => {
  const [mei, jun] = [await visit(), await visit()];
  const { host, room } = await hostedRace(server, mei, { game: '24', puzzle: '3 3 8 8; 6 6 6 6' });
  await jun.page.goto(`${server.url}r/${room}`);
  await jun.button('Join').click();
  await jun.sees('Waiting for the host');
  await Racer.join(server, room, 'Ana');
  // With no standings, Jun's page stays at the moment after the last hand.
  await jun.rewriteMessages((text) => text.replace('"type":"standings"', '"type":"pong"'));
  await host.ask({ type: 'start' }, 'race');
  await mei.button('Skip').click();
  await expect(mei.remark).toHaveText('Skipped. Its solution comes at the end.');
  await mei.enter('6*6-6-6');
  await expect(mei.text('6×6−6−6')).toBeVisible();
  await expect(mei.text('8÷(3−8÷3)')).toBeHidden();
  await jun.button('Skip').click();
  await jun.text('Hand 2 of 2').waitFor();
  await jun.enter('skip');
  await expect(jun.page.locator('.hand-pips .skipped')).toHaveCount(2);
  await expect(jun.page.locator('.hand-count')).toHaveText('Hand 2 of 2');
  await host.ask({ type: 'finish' }, 'race');
  await mei.sees('You won');
  await expect(mei.text('8÷(3−8÷3)')).toBeVisible();
  await mei.games();
  await expect(mei.page.locator('.game')).toContainText('Place 1 of 3');
  await jun.games();
  await expect(jun.page.locator('.game')).toContainText('Not solved');
});

test('the solver page lists every solution, or says why there is none', async ({
  visit,
  server,
}) => {
  const mei = await visit(`${server.url}#solver/24`);
  await mei.tap('1234');
  await expect(mei.text('3 ways to make 24')).toBeVisible();
  await audit(mei);
  await mei.tap('1112');
  await expect(mei.text('These cards cannot make 24')).toBeVisible();
  await expect(mei.button('Race friends on it')).toBeHidden();
  await mei.page.getByLabel('Target').fill('5');
  await mei.button('Solve').click();
  await expect(mei.text('2+1+1+1')).toBeVisible();
  await mei.entry.fill('1 2 x');
  await mei.button('Solve').click();
  await expect(mei.text('Type two to five cards')).toBeVisible();
});

test('the solver page keeps its answer in sight on a small phone, and over a reload', async ({
  visit,
  server,
}) => {
  const mei = await visit(`${server.url}#solver/24`, { viewport: { width: 320, height: 568 } });
  await mei.tap('3388');
  await expect(mei.text('8÷(3−8÷3)')).toBeInViewport({ ratio: 1 });
  await mei.page.reload();
  await expect(mei.text('8÷(3−8÷3)')).toBeInViewport({ ratio: 1 });
});

test('a screen reader is told the cards, and a tie says what decided it', async ({
  visit,
  server,
}) => {
  const mei = await visit();
  const { host, room } = await hostedRace(server, mei, { game: '24', puzzle: '6 6 6 6; 3 3 8 8' });
  const jun = await Racer.join(server, room, 'Jun');
  await host.ask({ type: 'start' }, 'race');
  const board = mei.page.getByRole('group', { name: 'Cards' });
  await expect(board).toBeFocused();
  await expect(board).toHaveAccessibleDescription('Cards of hand 1: 6, 6, 6, 6');
  await jun.ask({ type: 'play', room, from: 0, moves: ['6+6+6+6', 'skip'] }, 'played');
  await tap(mei, ['6', 'Plus', '6']);
  await expect(mei.narration).toHaveText('Cards now: 12, 6, 6');
  await tap(mei, ['Plus', '6', 'Plus', '6']);
  await expect(mei.narration).toHaveText(/^Cards of hand 2: [38, ]+$/);
  await expect(board).toBeFocused();
  await mei.button('Skip').click();
  await expect(mei.text('Level on hands')).toHaveText(/Jun\W 0:\d\d.* · .+ 0:\d\d/);
});
