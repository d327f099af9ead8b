// The JavaScript kit as a program meets it: its promises, its package, its types and its examples.

import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import ts from 'typescript';
import { connect } from '../../client/kit/bullpen.js';
import { fitting } from './support/crowd.js';
import { test as base, expect } from './support/fixtures.js';
import { Line, next, SharedStorage } from './support/kit.js';

const path = (file) => fileURLToPath(new URL(`../../${file}`, import.meta.url));
const read = (file) => readFileSync(path(file), 'utf8');

const test = base.extend({
  async player({ server }, use) {
    const players = [];
    await use(async (options) => {
      const line = new Line();
      players.push(await connect(server.url, { WebSocket: line.WebSocket, ...options }));
      return Object.assign(players.at(-1), { line });
    });
    for (const player of players) player.close();
  },
});

const PRACTICE = { game: 'codes', puzzle: '9876', seats: 1 };

test('a duel goes on through lost answers and a killed server, and stores nothing twice', async ({
  player,
  server,
}) => {
  const [mei, jun] = [await player({ name: 'Mei' }), await player({ name: 'Jun' })];
  mei.line.loseNextAnswer();
  const hers = await mei.create({ first: 'me' });
  expect((await mei.ask({ type: 'history' })).unfinished).toHaveLength(1);
  jun.line.loseNextAnswer();
  const his = await jun.join(`Play me at ${server.url}r/${hers.code}`);
  await Promise.all([hers.secret('0123'), his.secret('4567')]);

  expect(await hers.myTurn()).toBe(true);
  mei.line.loseNextAnswer();
  expect(await hers.guess('4576')).toEqual({ seat: 0, turn: 1, code: '4576', a: 2, b: 2 });
  await his.myTurn();
  await server.kill();
  const answer = his.guess('0198');
  await server.start();
  expect(await answer).toMatchObject({ a: 2, b: 0 });

  jun.line.loseNextAnswer();
  await his.resign();
  await hers.until(({ result }) => result);
  expect(await hers.myTurn()).toBe(false);
  expect(hers.state.result).toEqual({ winner: 0, reason: 'resigned' });
  expect(hers.state.guesses).toEqual((await server.game(hers.code)).guesses);

  const rematch = next(hers, 'next');
  await Promise.all([hers, his].map((duel) => duel.request({ type: 'rematch' })));
  expect((await (await rematch).secret()).series.wins).toEqual([1, 0]);
});

test('a refusal rejects with the server’s code, and play goes on', async ({ player }) => {
  await expect(player({ token: 'stale' })).rejects.toMatchObject({ code: 'invalid_token' });
  await expect(player({ name: 'x'.repeat(40) })).rejects.toMatchObject({ code: 'invalid_name' });
  const me = await player();
  await expect(me.join('AAAAAA')).rejects.toMatchObject({ code: 'no_such_room' });
  await expect(me.create({ rules: { length: 11 } })).rejects.toThrow(/length/);
  const race = await me.createRace(PRACTICE);
  const fates = await Promise.allSettled(
    ['0123', '4567', '1111', '2345'].map((it) => race.play(it)),
  );
  expect(fates.map(({ reason }) => reason?.code)).toEqual([
    undefined,
    undefined,
    'invalid_move',
    'invalid_move',
  ]);
  await expect(race.play('3456', '1111')).rejects.toMatchObject({ reason: 'repeated_symbol' });
  await expect(race.play('1'.repeat(5000))).rejects.toMatchObject({ code: 'bad_message' });
  expect((await race.play('9876')).lanes[0]).toMatchObject({ moves: 3 });
  await expect(race.play('3456')).rejects.toMatchObject({ code: 'wrong_phase' });
  expect(race.state.lanes[0].solved).toBe(true);

  const waiting = me.queue({ bot_after_seconds: null });
  me.close();
  await expect(waiting).rejects.toMatchObject({ code: 'closed' });
  await expect(race.resign()).rejects.toMatchObject({ code: 'closed' });
});

test('several rooms are played at once, and finished ones give their connections back', async ({
  player,
}) => {
  const [me, stranger] = [await player(), await player()];
  const [solo, mine, theirs] = await Promise.all([
    me.create({ opponent: 'none' }),
    me.queue(),
    stranger.queue(),
  ]);
  expect(mine.code).toBe(theirs.code);
  expect(me.line.sockets.size).toBe(2);
  await Promise.all([solo.resign(), mine.resign()]);
  const duel = await me.create({ opponent: 'bot', level: 'easy', first: 'me' });
  await expect.poll(() => me.line.sockets.size).toBe(1);
  await duel.secret();
  await duel.myTurn();
  const [first, second] = await Promise.all([duel.guess('0123'), duel.guess('4567')]);
  expect([first.turn, second.turn]).toEqual([1, 2]);
});

test('a room that was stored although the answer was `unavailable` is not opened twice', async ({
  player,
}) => {
  const mei = await player();
  const twin = await player({ token: mei.token });
  mei.line.intercept = ({ type, id }) =>
    type === 'create' && { type: 'error', code: 'unavailable', id, retry_ms: 300 };
  const opening = mei.create({});
  const stored = await twin.create({});
  expect((await opening).code).toBe(stored.code);
});

test('the pong of a program’s own ping confirms no later request', async ({ player }) => {
  const mei = await player();
  mei.send({ type: 'ping' });
  await expect(mei.ask({ type: 'join', room: 'K7QX2M' })).rejects.toMatchObject({
    code: 'no_such_room',
  });
});

test('`retry_ms` is waited out, for a request, its ping and a hello', async ({ player }) => {
  const me = await player();
  const race = await me.createRace(PRACTICE);
  const times = { play: [], ping: [], hello: [] };
  me.line.intercept = ({ type, id }) =>
    times[type]?.push(performance.now()) === 1 && {
      type: 'error',
      code: 'rate_limited',
      retry_ms: 600,
      id,
    };
  await race.play('0123');
  me.line.cut();
  me.line.mend();
  await race.play('4567');
  for (const [first, second] of Object.values(times)) expect(second - first).toBeGreaterThan(590);
});

test('a storage keeps the player, and each player’s moves to themselves', async ({ player }) => {
  const storage = new SharedStorage();
  const before = await player({ storage });
  const race = await before.createRace(PRACTICE);
  before.line.cut();
  race.play('0123').catch(() => {});
  before.close();

  const other = await player({ storage, token: (await player()).token });
  await other.ask({ type: 'ping' });
  expect(other.line.sockets.size).toBe(1);
  const after = await player({ storage });
  expect(after.token).toBe(before.token);
  await (await after.watch(race.code)).until(({ lanes }) => lanes[0].moves === 1);
});

test('the packed package plays a game outside the checkout, and has its types', async ({
  folder,
  server,
}) => {
  const run = (program, ...words) =>
    promisify(execFile)(program, words, { cwd: folder, env: { ...process.env, FORCE_COLOR: '0' } });
  writeFileSync(join(folder, 'package.json'), '{}');
  const packed = (await run('npm', 'pack', '--silent', path('client/kit'))).stdout.trim();
  await run('npm', 'install', '--offline', '--no-audit', `./${packed}`);
  symlinkSync(path('tests/browser/node_modules/ws'), join(folder, 'node_modules/ws'));
  copyFileSync(path('examples/kit/bot.mjs'), join(folder, 'bot.mjs'));
  const { stdout } = await run(process.execPath, 'bot.mjs', server.url.slice(0, -1));
  expect(stdout).toMatch(/^0123 \dA\dB\n.*reason: '(both_)?solved'/s);

  const typed = join(folder, 'typed.mts');
  writeFileSync(
    typed,
    `import { connect } from 'bullpen-kit';
     const duel = await (await connect('')).create({ opponent: 'bot' });
     const a: number = (await duel.guess('0123')).a;
     duel.state.winner;`,
  );
  const options = { strict: true, module: ts.ModuleKind.NodeNext, types: [] };
  const faults = ts.getPreEmitDiagnostics(ts.createProgram([typed], options));
  expect(faults.map(({ messageText }) => messageText)).toEqual([
    "Property 'winner' does not exist on type 'View'.",
  ]);
});

test('the example page plays from another origin', async ({ page, server }) => {
  const html = read('examples/kit/page.html').replaceAll(
    'http://localhost:8080',
    server.url.slice(0, -1),
  );
  const site = createServer((_, answer) => answer.setHeader('content-type', 'text/html').end(html));
  await once(site.listen(0, '127.0.0.1'), 'listening');
  await page.goto(`http://localhost:${site.address().port}/`);
  site.close();
  const log = page.locator('pre');
  const guess = async (code, answer) => {
    await page.getByRole('textbox').fill(code);
    await page.keyboard.press('Enter');
    await expect(log).toContainText(answer);
  };
  await expect(log).toContainText('Guess four');
  await guess('1123', 'more than once');
  const clues = [];
  while (!(await log.textContent()).includes('it is!')) {
    const code = fitting(clues);
    await guess(code, code);
    const [, a, b] = (await log.textContent()).match(/(\d)A(\d)B\n$/) ?? [];
    clues.push({ code, a: Number(a), b: Number(b) });
  }
});

test('the manual opens with the example, and the package has the crate’s version', () => {
  expect(read('docs/protocol.md')).toContain(read('examples/kit/bot.mjs'));
  const { version } = JSON.parse(read('client/kit/package.json'));
  expect(read('Cargo.toml')).toContain(`\nversion = "${version}"`);
});

test('the state follows hidden guesses and reactions, and a fourth reaction is refused at once', async ({
  player,
  server,
}) => {
  const hers = await (await player({ name: 'Mei' })).create({ together: true });
  const his = await (await player({ name: 'Jun' })).join(hers.code);
  await Promise.all([hers.secret('0123'), his.secret('4567')]);
  const react = (reaction) => his.request({ type: 'react', reaction });
  await his.myTurn();
  await react('hello');
  expect(await his.guess('0198')).toMatchObject({ a: 2, b: 0 });
  const hidden = await hers.until(({ seats }) => seats[1].moved);
  expect([hidden.next, hidden.guesses, hidden.seats[1].reaction]).toEqual([0, [], undefined]);

  for (const reaction of ['wow', 'oops', 'close']) await react(reaction);
  await expect(react('wow')).rejects.toMatchObject({ code: 'rate_limited' });
  await hers.guess('4576');
  const { seq, seats } = await hers.until(({ guesses }) => guesses.length === 2);
  expect([seats[1].moved, seats[1].reaction]).toEqual([undefined, 'close']);
  expect(seq).toBe((await server.game(hers.code)).seq);
});

test('a party is followed to its latest round, also after a sleep', async ({ player }) => {
  const [host, guest] = [await player(), await player()];
  let round = await host.createRace({ game: 'codes' });
  const { code } = round;
  let followed = await guest.join(code);
  const follow = (room) => {
    followed = room;
    room.on('next', follow);
  };
  follow(followed);
  guest.line.cut();
  for (const game of ['24', 'slide']) {
    await round.request({ type: 'finish' });
    const opened = next(round, 'next');
    await round.request({ type: 'rematch', game });
    round = await opened;
  }
  guest.line.mend();
  await expect.poll(() => followed.state).toMatchObject({ game: 'slide', party: code, you: 1 });
  for (const joiner of [guest, await player()])
    expect((await joiner.join(code)).code).toBe(round.code);
});

test('the types agree with the schema', () => {
  const { $defs } = JSON.parse(read('docs/protocol.schema.json'));
  const file = path('client/kit/protocol.d.ts');
  const program = ts.createProgram([file], { strict: true, types: [] });
  const checker = program.getTypeChecker();
  const exported = checker.getExportsOfModule(
    checker.getSymbolAtLocation(program.getSourceFile(file)),
  );
  const typeNamed = (name) =>
    checker.getDeclaredTypeOfSymbol(exported.find((it) => it.name === name));

  // Both sides are flattened to lines such as `room.seats[].bot: "easy"`. The schema allows null in
  // every key that can be left out, and requires none that has a default, so both are passed over.
  function* ofSchema(schema, at) {
    const { $ref, anyOf, oneOf, properties, items, additionalProperties: values } = schema;
    if ($ref) yield* ofSchema($defs[$ref.split('/').pop()], at);
    for (const choice of anyOf ?? oneOf ?? []) yield* ofSchema(choice, at);
    for (const [key, value] of Object.entries(properties ?? {}))
      yield* ofSchema(value, `${at}.${key}`);
    if (items) yield* ofSchema(items, `${at}[]`);
    else if (values) yield* ofSchema(values, `${at}.*`);
    else if ($ref || anyOf || oneOf || properties) return;
    else if (schema.const || schema.enum)
      yield* (schema.enum ?? [schema.const]).map((it) => `${at}: "${it}"`);
    else {
      const kinds = [schema.type ?? 'any'].flat().filter((kind) => kind !== 'null');
      yield* kinds.map((kind) => `${at}: ${kind === 'integer' ? 'number' : kind}`);
    }
  }
  function* ofType(type, at) {
    if (type.flags & (ts.TypeFlags.Null | ts.TypeFlags.Undefined)) return;
    if (type.flags & ts.TypeFlags.BooleanLike) yield `${at}: boolean`;
    else if (type.isUnion()) for (const choice of type.types) yield* ofType(choice, at);
    else if (checker.isArrayType(type)) yield* ofType(checker.getTypeArguments(type)[0], `${at}[]`);
    else if (!(type.flags & ts.TypeFlags.StructuredType))
      yield `${at}: ${checker.typeToString(type)}`;
    else if (type.getStringIndexType()) yield* ofType(type.getStringIndexType(), `${at}.*`);
    else
      for (const key of type.getProperties())
        yield* ofType(checker.getTypeOfSymbol(key), `${at}.${key.name}`);
  }
  const byType = (lines) => {
    const all = [...lines];
    const name = all.find((line) => line.startsWith('.type:')).split('"')[1];
    return all.map((line) => name + line);
  };
  const settings = ['Create', 'CreateRace', 'Queue'];
  const { anyOf, oneOf } = $defs.Message;
  const inSchema = [
    ...(anyOf ?? oneOf).flatMap((message) => byType(ofSchema(message, ''))),
    ...settings.flatMap((name) => [...ofSchema($defs[name], name)]),
  ];
  const inTypes = [
    ...typeNamed('Message').types.flatMap((message) => byType(ofType(message, ''))),
    ...settings.flatMap((name) => [...ofType(typeNamed(name), name)]),
  ];
  // A client has codes of its own, so this one is any string.
  const shown = (lines) => [...new Set(lines)].filter((it) => !it.startsWith('error.code:')).sort();
  expect(inSchema).toContain('room.seats[].bot: "easy"');
  expect(shown(inTypes)).toEqual(shown(inSchema));
});
