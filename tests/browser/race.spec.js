import { guess, hostedRace, Racer, racing, solve } from './support/crowd.js';
import { expect, test } from './support/fixtures.js';

const rows = (player, title) =>
  player.page.locator('.card', { hasText: title }).locator('.lanes li');
const names = (player) => player.page.locator('.roster .who > span');
const agree = (player, name) =>
  player.page.getByRole('dialog').getByRole('button', { name, exact: true }).click();

async function party(visit, name = 'Mei') {
  const host = await visit();
  await host.page.getByLabel('Your name').fill(name);
  await host.start('Party');
  await host.sees('Invite everyone');
  return host;
}

async function guest(visit, url, name) {
  const player = await visit(url);
  await player.page.getByLabel('Your name').fill(name);
  await player.button('Join').click();
  await expect(player.button('Join')).toBeHidden();
  return player;
}

async function endRound(host) {
  await host.page.locator('.ticker').click();
  await host.button('End the round').click();
  await agree(host, 'End it now');
}

test('a party plays rounds, and a latecomer and an absentee keep up', async ({ visit }) => {
  const mei = await party(visit);
  const link = mei.page.url();
  const jun = await guest(visit, link, 'Jun');
  await mei.button('Start the race').click();
  await jun.sees('Get ready');
  const guesses = await solve(jun);
  await jun.sees('Solved!');
  await expect(mei.page.locator('.rival.through')).toContainText(`${guesses.length}`);
  await guess(mei, guesses[0] === guesses.at(-1) ? '9876' : guesses[0]);
  await endRound(mei);
  await jun.sees('You won!');
  await mei.sees('Not solved');
  await expect(rows(mei, 'Results').locator('.place')).toHaveText(['1', '']);
  await expect(mei.page.locator('.secrets .tiles')).toHaveText(guesses.at(-1));
  await expect(mei.text('Verified')).toBeAttached();
  await mei.link('Review').click();
  await expect(mei.page.locator('.judged')).toHaveCount(1);
  await mei.link('See the result').click();

  const back = await jun.leave();
  await expect(rows(mei, 'Results').locator('.tag', { hasText: 'Away' })).toBeVisible();
  await mei.button('Next round').click();
  await expect(mei.text('Away: 1')).toBeVisible();
  await mei.button('Start the race').click();
  await mei.sees('Round 2');
  const returned = await back(link);
  await returned.sees('Round 2');
  const late = await guest(visit, link, 'Ana');
  await late.sees('Round 2');
  await guess(returned, '9876');
  await returned.page.reload();
  await expect(returned.myRows).toHaveCount(1);
  await endRound(mei);
  await expect(rows(late, 'Points after round 2')).toHaveText([/Jun.*1 point/, /Mei/, /Ana/]);
  await returned.sees('Not solved');
  await expect(rows(returned, 'Results').locator('.place')).toHaveText(['', '', '']);
  const shared = await returned.fakeShareSheet();
  await returned.button('Share').click();
  await expect.poll(() => shared[0]?.text.split('\n')[1]).toBe('Not solved · 1 guess');
  await mei.button('Change the game').click();
  await mei.button('Open the round').click();
  await late.sees('Waiting for the host');

  await mei.games();
  const past = mei.page.locator('.card', { hasText: 'Past games' }).locator('.game');
  await past.last().click();
  await mei.sees('Not solved');
  await expect(mei.link('Go to the latest round')).toBeVisible();
  await mei.games();
  await expect(past.locator('.tag')).toHaveText(['Not solved', 'Not solved']);
});

test('a link takes a lane only on a tap, and the host keeps the door', async ({ visit }) => {
  const host = await party(visit, 'Kim');
  const visitor = await visit(host.page.url());
  await visitor.sees('You are invited');
  await expect(names(host)).toHaveCount(1);
  await host.button('Lock').click();
  await visitor.sees('locked');
  await host.button('Unlock').click();
  await visitor.page.getByLabel('Your name').fill('kim');
  await visitor.button('Join').click();
  await expect(names(host)).toHaveText([/Kim.* \(1\)/, /kim.* \(2\)/]);
  await visitor.page.getByLabel('Your name').fill('<b>Rude</b>');
  await host.page.getByRole('button', { name: /remove.*<b>Rude/ }).click();
  await agree(host, 'Remove');
  await visitor.sees('removed you');

  await host.button('Add a bot').click();
  await host.choose('Hard');
  await (await host.doubleTap(host.button('Add')))();
  await expect(names(host)).toHaveText([/Kim/, /Hard bot/]);
  await host.button('Close this room').click();
  await agree(host, 'Close this room');
  await visitor.sees('The room was closed');
});

test('a double tap opens one party, and one next round', async ({ visit }) => {
  const host = await visit();
  await (await host.doubleTap(await host.way('Party')))();
  await host.button('Start the race').click();
  await racing(host);
  await endRound(host);
  await (await host.doubleTap(host.button('Next round')))();
  await host.sees('Round 2');
  await host.games();
  await expect(host.page.locator('.game')).toHaveCount(2);
});

test('a guess counts once, whether it or its answer was lost', async ({ visit, server, relay }) => {
  const player = await visit(relay.url);
  const { host, room } = await hostedRace({ url: relay.url }, player, { bots: ['easy'] });
  await host.ask({ type: 'start' }, 'race');
  await racing(player);
  const stored = async () =>
    (await (await fetch(`${server.url}api/races/${room}`)).json()).lanes[1].moves;

  relay.loseAnswers();
  await player.enter('0123');
  await expect.poll(stored).toBe(1);
  relay.cut();
  await expect(player.offline).toBeVisible();
  relay.mend();
  await expect(player.myRows).toHaveText(['01230A0B']);

  relay.goDead();
  await player.enter('4589');
  await expect(player.text('Sending…')).toBeAttached();
  await player.page.reload();
  await expect(player.myRows).toHaveText(['01230A0B', '45892A0B']);
  expect(await stored()).toBe(2);
});

test('moves made faster than they are confirmed go in batches, in order', async ({
  visit,
  server,
}) => {
  const player = await visit();
  const { host } = await hostedRace(server, player);
  await host.ask({ type: 'start' }, 'race');
  const batches = [];
  player.page.on('websocket', (socket) =>
    socket.on('framesent', ({ payload }) => batches.push(JSON.parse(payload).moves?.length)),
  );
  await player.page.reload();
  await racing(player);
  // As a game of several moves a second would. The last comes after the winning one.
  await player.page.evaluate(async () => {
    const { play } = $modules['race/run.js'].currentRun();
    for (const move of [...Array(69).fill('0123'), '4567', '0123']) play(move);
  });
  await player.sees('Solved!');
  await expect(player.myRows).toHaveCount(70);
  expect(batches.filter(Boolean).slice(0, 3)).toEqual([1, 64, 6]);
  await expect(player.text('did not count')).toBeHidden();
});

test('the result says only what was checked of the secret', async ({ visit, server }) => {
  const player = await visit();
  const { host, room } = await hostedRace(server, player);
  await host.ask({ type: 'start' }, 'race');
  await guess(player, '4567');
  await expect(player.text('Verified')).toBeAttached();
  const stranger = await visit(`${server.url}r/${room}#answer`);
  await expect(stranger.text('cannot tell whether')).toBeAttached();
  await player.rewriteMessages((text) => text.replace('"salt":"', '"salt":"0'));
  await expect(player.text('Warning')).toBeVisible();
});

test('a quick race gathers strangers, and fills up with bots', async ({ visit }) => {
  const players = [await visit(), await visit()];
  for (const player of players) await player.setUp('Quick match', ['Race']);
  for (const player of players) await player.start('Quick match');
  for (const player of players) await racing(player);
  expect(players[0].room).toBe(players[1].room);
  await expect(players[0].page.locator('.ticker')).toContainText('/4 done');
  await expect(players[0].button('Hint')).toBeHidden();
  await players[0].button('How to play').click();
  await expect(players[0].text('everyone guesses at once')).toBeVisible();
});

test('shared practice opens as a puzzle to try, beside the earlier run', async ({ visit }) => {
  const mei = await visit();
  await mei.page.getByLabel('Your name').fill('Mei');
  await mei.raceAlone();
  await mei.button('Hint').click();
  await expect(mei.remark).toContainText(/Try \d{4}/);
  const guesses = await solve(mei);
  await mei.sees('Solved!');
  const shared = await mei.fakeShareSheet();
  await mei.button('Share').click();
  await expect.poll(() => shared[0]?.text).toContain('💡');

  const jun = await visit(shared[0].text.split('\n').at(-1));
  await jun.sees('Try this puzzle');
  await mei.button('Another puzzle').click();
  await racing(mei);
  await expect(jun.page.locator('main')).not.toContainText(guesses.at(-1));
  await jun.button('Play it').click();
  await expect(jun.page.locator('.rival')).toContainText(/Mei.*earlier/);
  await guess(jun, guesses.at(-1));
  await expect(jun.theirRows).toHaveCount(guesses.length);
});

test('a shared solo puzzle keeps its answer one deliberate tap away', async ({ visit }) => {
  const mei = await visit();
  await mei.start('Practice');
  await mei.sees('Your turn');
  await mei.resign();
  const secret = await mei.page.locator('.secrets .tiles').textContent();
  const jun = await visit(mei.page.url());
  await jun.sees('Try this puzzle');
  await expect(jun.page.locator('.tiles')).toHaveCount(0);
  await jun.link('Show me the answer').click();
  await expect(jun.page.locator('.secrets .tiles')).toHaveText(secret);
  await jun.page.goBack();
  await jun.button('Play it').click();
  await guess(jun, secret);
  await jun.sees('Solved!');
});

test('the list follows a race, and the home screen loads no race code', async ({
  visit,
  server,
}) => {
  const player = await visit();
  const { host } = await hostedRace(server, player);
  const fetched = [];
  player.page.on('request', (request) => fetched.push(request.url()));
  await player.page.goto(server.url);
  const row = player.page.locator('.game');
  await expect(row).toContainText('Not started');
  await host.ask({ type: 'start' }, 'race');
  await expect(row).toContainText('In play');
  await expect(row.locator('.mine'), 'the countdown is over').toBeVisible();
  await host.ask({ type: 'finish' }, 'race');
  await expect(row).toContainText('Not solved');
  expect(fetched.filter((url) => /\/race[/.]/.test(url))).toEqual([]);
});

test('a projector shows all fifty, and the secret only at the end', async ({ visit, server }) => {
  const screen = await visit(server.url, { viewport: { width: 1920, height: 1080 } });
  await screen.button('Party or join').click();
  await screen.page.getByLabel('I play too').uncheck();
  await screen.button('Host a party').click();
  await screen.sees('Scan to join');
  const { room } = screen;
  expect((await screen.page.locator('.qr').boundingBox()).width).toBeGreaterThan(700);
  const phone = await guest(visit, `${server.url}r/${room}`, 'Mei');
  const crowd = [];
  for (let i = 0; i < 49; i += 1) crowd.push(await Racer.join(server, room, `Pupil number ${i}`));
  await expect(names(screen)).toHaveCount(50);
  await expect(names(screen).last()).toBeInViewport({ ratio: 1 });
  await (await visit(`${server.url}r/${room}`)).sees('Every lane is taken');

  await screen.button('Start the race').click();
  await racing(phone);
  const secret = await crowd[48].play(room);
  const lanes = screen.page.locator('.lanes li');
  await expect(lanes.first()).toContainText('Pupil number 48');
  await expect(lanes).toHaveCount(1);
  await expect(screen.page.locator('.stage')).not.toContainText(secret);
  await expect(phone.button('Guess')).toBeInViewport({ ratio: 1 });
  await phone.page.locator('.ticker').click();
  await expect(phone.page.locator('.lanes li')).toHaveCount(50);

  await screen.button('End the round').click();
  await agree(screen, 'End it now');
  await expect(screen.page.locator('.podium')).toContainText('Pupil number 48');
  await expect(screen.page.locator('.secrets .tiles')).toHaveText(secret);
  await screen.button('Next round').click();
  await screen.sees('0/50 done');
});
