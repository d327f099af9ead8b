// The kit's outbox in Node, under seeded sequences of tabs, reloads and outages.

import { CODES } from './support/crowd.js';
import { expect, test } from './support/fixtures.js';
import { next, openTab, SharedStorage, seeded } from './support/kit.js';

const SEEDS = 24;
const STEPS = 120;

const codesOf = ({ board }) => board.guesses.map(({ code }) => code);

/**
 * Plays one race from three tabs, each move with a code of its own.
 * With `rivalry`, tabs miss each other's news, and another device plays too.
 */
async function run(server, seed, rivalry) {
  const random = seeded(seed);
  const storage = new SharedStorage();
  const first = openTab(server, { storage });
  const device = openTab(server, { token: (await next(first, 'welcome')).token });
  const witness = await device.createRace({ game: 'codes', puzzle: '9876', seats: 1 });
  const tabs = [first, openTab(server, { storage }), openTab(server, { storage })];
  const rooms = tabs.map((tab) => tab.follow(witness.code));
  await Promise.all(rooms.map((room) => room.until(Boolean)));

  const moves = [];
  const tell = () => {
    for (const tab of tabs) if (!rivalry || random(2)) tab.sync();
  };
  const move = (room) => {
    if (!room?.state) return;
    const made = { code: CODES[moves.length] };
    const answer = room.play(made.code);
    const seen = [...codesOf(room.state), ...room.pending];
    made.seen = seen.slice(0, seen.indexOf(made.code));
    made.fate = answer.then(
      () => 'stored',
      (error) => error.code,
    );
    moves.push(made);
  };
  const steps = [
    ...Array(6).fill((i) => move(rooms[i])),
    ...Array(4).fill(() => device.ask({ type: 'ping' })),
    () => rivalry && move(witness),
    (i) => tabs[i].line.cut(),
    (i) => tabs[i].line.mend(),
    (i) => Object.assign(tabs[i].line, { losesAnswers: true }),
    function goHomeOrBack(i) {
      rooms[i]?.leave();
      rooms[i] = rooms[i] ? null : tabs[i].follow(witness.code);
    },
    ...Array(2).fill(async function reload(i) {
      tabs[i].close();
      tabs[i] = openTab(server, { storage });
      rooms[i] = tabs[i].follow(witness.code);
      if (random(2)) await rooms[i].until(Boolean);
    }),
  ];
  for (let step = 0; step < STEPS; step++) {
    await steps[random(steps.length)](random(tabs.length));
    tell();
  }

  // Giving up comes last, from a tab that is closed before it can send anything.
  for (const tab of tabs) tab.line.mend();
  if (rivalry) await Promise.all(moves.map(({ fate }) => fate));
  const last = openTab(server, { storage });
  last.enqueue(witness.code, { type: 'resign' }).catch(() => {});
  last.close();
  const home = openTab(server, { storage });
  const counted = codesOf(await witness.until(({ phase }) => phase === 'finished'));
  for (const made of moves) made.fate = await made.fate;
  await expect.poll(() => [...storage.keys()].join(), { intervals: [20] }).not.toContain('outbox');
  for (const tab of [...tabs, home, device]) tab.close();
  return { moves, counted };
}

test.use({ serverFlag: '--no-rate-limits' });

const runs = (server, rivalry) =>
  Promise.all(Array.from({ length: SEEDS }, (_, seed) => run(server, seed, rivalry)));

test('tabs that share a storage lose no move, and keep their order', async ({ server }) => {
  for (const [seed, { moves, counted }] of (await runs(server, false)).entries()) {
    expect(moves.length).toBeGreaterThan(5);
    expect(counted, `seed ${seed}`).toEqual(moves.map(({ code }) => code));
    expect(moves.filter(({ fate }) => !['stored', 'closed'].includes(fate))).toEqual([]);
  }
});

test('a move counts only on the board that it was made on, and its tab is told truly', async ({
  server,
}) => {
  const fates = new Set();
  for (const [seed, { moves, counted }] of (await runs(server, true)).entries()) {
    for (const { code, seen, fate } of moves) {
      const [place, about] = [counted.indexOf(code), `seed ${seed}, ${code}`];
      if (place >= 0) expect(counted.slice(0, place), about).toEqual(seen);
      if (fate !== 'closed') expect(place >= 0, about).toBe(fate === 'stored');
      fates.add(fate);
    }
  }
  expect([...fates].sort()).toEqual(['closed', 'stale_turn', 'stored']);
});
