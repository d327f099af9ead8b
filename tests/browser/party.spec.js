// A party over several rounds. With SHOTS=folder, the rehearsal keeps a picture of each step.

import { readFileSync } from 'node:fs';
import WebSocket from 'ws';
import { connect } from '../../client/kit/bullpen.js';
import { audit } from './support/audit.js';
import { guess, hostedRace, Racer, racing } from './support/crowd.js';
import { expect, test } from './support/fixtures.js';

const PROJECTOR = { viewport: { width: 1920, height: 1080 } };
const NAMES = [
  ...Array.from({ length: 14 }, (_, i) => `Class 7B pupil number ${i + 1}`),
  ...[...'伟芳娜敏静丽强磊军洋勇艳杰涛明超秀霞平刚桂英华玉'].map(
    (it, i) => `${'王李张刘'[i % 4]}小${it}`,
  ),
  ...['=1+1', 'Alexandria Ocasio-Montgomery Jr.', 'Alexandria Ocasio-Montgomery Sr.'],
  ...['Kim', 'Kim', 'Rude word'],
];
const HANDS = Array.from({ length: 20 }, (_, i) => (i % 2 ? '3 3 8 8' : '1 2 3 4'));

const inDialog = (player, name) =>
  player.page.getByRole('dialog').getByRole('button', { name, exact: true });

async function joined(visit, url, name, options) {
  const player = await visit(url, options);
  await player.page.locator('input[autocomplete=nickname]').fill(name);
  await player.page.locator('main button[type=submit]').click();
  return player;
}

/** A phone with no page: the kit, which reconnects and follows the rounds. */
class Pupil {
  static async join(server, code, name, token) {
    const pupil = Object.assign(new Pupil(), { server, code, name });
    pupil.player = await connect(server.url, { WebSocket, name, token });
    pupil.follow(await pupil.player.join(code));
    return pupil;
  }

  follow(room) {
    this.room = room;
    room.on('next', (next) => this.follow(next));
  }

  sleep() {
    this.player.close();
  }

  wake() {
    return Pupil.join(this.server, this.code, this.name, this.player.token);
  }

  async play(game, ...moves) {
    await expect.poll(() => this.room.state).toMatchObject({ game, phase: 'playing' });
    await this.room.play(...moves);
  }
}

/** Whether every such element is whole, and within the window. */
const allFit = (player, selector) =>
  player.page.locator(selector).evaluateAll(
    (all) =>
      all.length > 0 &&
      all.every((it) => {
        const { top, right, bottom } = it.getBoundingClientRect();
        const isWhole = it.scrollWidth <= it.clientWidth && it.scrollHeight <= it.clientHeight + 4;
        return isWhole && top >= 0 && right <= innerWidth && bottom <= innerHeight;
      }),
  );

async function chooseRound(host, game, puzzle) {
  await host.button('Change the game').click();
  await host.choose(game);
  await host.page.getByRole('dialog').getByText('A puzzle of your own').click();
  await host.page.getByRole('textbox', { name: 'A puzzle of your own' }).fill(puzzle);
  await host.button('Open the round').click();
}

async function endRound(host) {
  await host.button('End the round').click();
  await inDialog(host, 'End it now').click();
}

test('45 play three games under one code, through sleep and a kill', async ({ visit, server }) => {
  test.slow();
  const host = await visit(server.url, PROJECTOR);
  await host.button('Party or join').click();
  await host.page.getByLabel('I play too').uncheck();
  await host.page.getByText('A puzzle of your own').click();
  await host.page.getByRole('textbox', { name: 'A puzzle of your own' }).fill('4567');
  await host.button('Host a party').click();
  await host.sees('Scan to join');
  const code = host.room;
  const link = `${server.url}r/${code}`;
  const { SHOTS } = process.env;
  const chinese = SHOTS && (await visit(`${link}#screen`, { ...PROJECTOR, locale: 'zh-CN' }));
  let mei = await joined(visit, link, 'Mei');
  const step = async (name) => {
    await expect(host.page.locator('.door .tiles')).toHaveText(code);
    await expect(host.page.locator('.door .qr')).toBeInViewport({ ratio: 1 });
    for (const [who, player] of Object.entries(SHOTS ? { host, chinese, mei } : {})) {
      if (player.page.isClosed()) continue;
      await player.page.screenshot({ path: `${SHOTS}/${name}-${who}.png`, animations: 'disabled' });
    }
  };
  const away = host.page.locator('.away li');
  const pupils = [];
  for (const name of NAMES) pupils.push(await Pupil.join(server, code, name));
  await expect(host.page.locator('.roster li')).toHaveCount(45);
  await host.page.locator('.roster li', { hasText: 'Rude word' }).hover();
  await host.page.getByRole('button', { name: /Rename or remove.*Rude/ }).click();
  await step('1-measures');
  await inDialog(host, 'Give a made-up name').click();
  await expect(host.text('Rude word')).toBeHidden();
  await step('1-lobby');

  await host.button('Start the race').click();
  await host.sees('Get ready');
  await step('1-countdown');
  await guess(mei, '4567');
  for (const [i, pupil] of pupils.slice(5).entries())
    await pupil.play('codes', ...Array(1 + (i % 6)).fill('0123'), '4567');
  await host.sees('40/45 done');
  await expect(host.page.locator('.lanes li')).toHaveCount(10);
  await expect(host.page.locator('.stage')).not.toContainText('4567');
  await step('1-playing');
  expect(await allFit(host, '.lanes .name > span')).toBe(true);
  await endRound(host);
  await host.sees('Mei');

  const wakeMei = await mei.leave();
  const sleepers = pupils.splice(10, 11);
  for (const pupil of sleepers) pupil.sleep();
  await expect(away).toHaveCount(12);
  await step('1-finished');
  const late = await joined(visit, link, '迟到的同学', { locale: 'zh-CN' });
  await expect(late.text('自动加入')).toBeVisible();
  await chooseRound(host, '24', HANDS.join('\n'));
  await host.sees('Scan to join');
  await late.sees('等待');
  for (let i = 0; i < 4; i += 1) pupils.push(await Pupil.join(server, code, `Latecomer ${i}`));
  await expect(host.page.locator('.roster li')).toHaveCount(50);
  await expect(away).toHaveCount(12);
  await step('2-lobby');
  expect(await allFit(host, '.roster .name > span')).toBe(true);

  await host.button('Start the race').click();
  const answers = HANDS.map((hand) => (hand === '1 2 3 4' ? '1*2*3*4' : '8/(3-8/3)'));
  for (const [i, pupil] of pupils.slice(0, 20).entries())
    await pupil.play('24', ...answers.slice(0, i + 1));
  await step('2-playing');
  await server.kill();
  await server.start();
  mei = await wakeMei(link);
  await mei.sees('Round 2');
  for (const pupil of sleepers) pupils.push(await pupil.wake());
  await pupils.at(-1).play('24', ...answers);
  await host.sees('2/50 done');
  await expect(away).toHaveCount(0);
  await endRound(host);
  await expect(host.page.locator('.hand-list li')).toHaveCount(20);
  await step('2-finished');
  expect(await allFit(host, '.podium, .honours > .group')).toBe(true);

  await mei.button('Play this puzzle again').click();
  await mei.sees('Practice');
  await chooseRound(host, 'Sliding puzzle', '1 2 3 / 4 5 6 / 8 7 0');
  await expect(host.text('No moves can solve')).toBeVisible();
  await step('3-refused');
  await host.page.getByRole('textbox', { name: 'A puzzle of your own' }).fill('123/456/708');
  await host.button('Open the round').click();
  await mei.sees('Waiting for the host');
  await host.button('Start the race').click();
  for (const pupil of pupils) await pupil.play('slide', '8');
  await host.sees('48/50 done');
  await step('3-playing');
  await endRound(host);
  await expect(host.page.locator('.podium')).toBeVisible();
  await step('3-finished');

  await host.button('All rounds').click();
  await mei.button('All rounds').click();
  const row = (name) => host.page.locator('tbody tr', { hasText: name }).locator('td');
  await expect(host.page.locator('tbody tr')).toHaveCount(50);
  await expect(row('Mei')).toHaveText(['44', '44', '–', '–']);
  await step('3-table');
  await audit(mei);
  const download = host.page.waitForEvent('download');
  await host.link('CSV').click();
  const csv = readFileSync(await (await download).path(), 'utf8');
  expect(csv.trim().split('\r\n')).toHaveLength(1 + 45 + 50 + 50);
  expect(csv).toMatch(/,'=1\+1,[\s\S]*,迟到的同学,/);
  expect(csv).not.toContain('Rude');
  for (const pupil of pupils) pupil.sleep();
});

test('the big screen names only the better half during play', async ({ visit, server }) => {
  const host = await Racer.connect(server, 'Host');
  const create = { type: 'create_race', game: '24', puzzle: '1 2 3 4; 3 3 8 8' };
  const { room } = await host.ask(create, 'race');
  const slow = await Racer.join(server, room, 'Slow');
  await host.ask({ type: 'start' }, 'race', (race) => race.phase === 'playing');
  await host.ask({ type: 'play', room, from: 0, moves: ['1*2*3*4', '8/(3-8/3)'] }, 'played');
  await slow.ask({ type: 'play', room, from: 0, moves: ['1*2*3*4'] }, 'played');
  const screen = await visit(`${server.url}r/${room}#screen`, PROJECTOR);
  await screen.sees('1/2 done');
  await expect(screen.page.locator('.lanes li')).toHaveText([/Host/]);
});

/** The player has won the first round of a party, of which a program is the host. */
async function afterOneRound(visit, server) {
  const player = await visit();
  await player.page.getByLabel('Your name').fill('Mei');
  const { host, room } = await hostedRace(server, player);
  const jun = await Racer.join(server, room, 'Jun');
  await host.ask({ type: 'start' }, 'race');
  await guess(player, '4567');
  await jun.play(room);
  await player.sees('You won!');
  const nextRound = () => host.ask({ type: 'rematch' }, 'race', (it) => it.phase === 'waiting');
  return { player, host, link: `${server.url}r/${room}`, nextRound };
}

test('a guest who leaves keeps their points, and is called back', async ({ visit, server }) => {
  const { player, host, nextRound } = await afterOneRound(visit, server);
  await nextRound();
  await player.button('Leave this race').click();
  await player.sees('You are invited');
  await player.home();
  await host.ask({ type: 'start' }, 'race', (it) => it.phase === 'playing');
  await host.ask({ type: 'finish' }, 'race');
  await nextRound();
  await player.link('Round 3 of your party').click();
  await expect(player.page.locator('.roster .own')).toContainText('1 point');
  await expect(player.link('of your party')).toBeHidden();
  await host.ask({ type: 'lock' }, 'race');
  await expect(player.page.getByLabel('Your name')).toBeHidden();
});

test('a shared result names its sender, and its reader stays', async ({ visit, server }) => {
  const { player, host, link, nextRound } = await afterOneRound(visit, server);
  const shared = await player.fakeShareSheet();
  await player.button('Share').click();
  await expect.poll(() => shared[0]?.text).toMatch(/#result\/0$/);
  const reader = await visit(`${link}#result/1`);
  await expect(reader.text(/Jun.*’s result/)).toBeVisible();
  await nextRound();
  await player.sees('Waiting for the host');
  await host.ask({ type: 'remove', lane: 1 }, 'race');
  await expect(reader.text(/Jun/)).toBeHidden();
  await reader.sees('Try this puzzle');
  expect(reader.page.url()).toBe(`${link}#result/1`);
});

test('a teacher drops their lane and sets homework', async ({ visit }) => {
  const teacher = await visit();
  await teacher.setUp('Party', [], { 'Time for each round': 86400 });
  await teacher.start('Party');
  await teacher.button('Host without playing').click();
  await expect(teacher.button('Take a lane')).toBeVisible();
  const link = teacher.page.url();
  const watcher = await visit(`${link}#watch`);
  await watcher.link('Show on a big screen').click();
  await watcher.sees('Scan to join');
  await teacher.button('Start the race').click();
  await watcher.sees('0/0 done');

  const pupil = await visit(link);
  await expect(pupil.text('Everyone has their own clock').first()).toBeVisible();
  await pupil.button('Join').click();
  await racing(pupil);
  await expect(pupil.page.getByRole('timer')).toHaveText(/^0:0\d$/);
  await expect(pupil.button('Hint')).toBeHidden();
  await pupil.giveUp();
  await expect(pupil.text('come when the round closes')).toBeVisible();
  await endRound(teacher);
  await expect(pupil.page.locator('.secrets .tiles')).toBeVisible();
});

test('a quick race says when nobody else is there', async ({ visit, server }) => {
  const player = await visit(`${server.url}#race/24`);
  await expect(player.text('Bots fill the lanes')).toBeVisible();
  await expect(player.text('Nobody else')).toBeHidden();
  await expect(player.text('Nobody else')).toBeVisible({ timeout: 10_000 });
});
