// Starts each server in turn on loopback, plays duels against it, and prints a line of JSON for it.
// Linux only: the server's CPU time and memory are read from /proc.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { GUESSES_PER_GAME } from './duel.mjs';

const USAGE = `usage: node measure.mjs [options] "SERVER COMMAND" ...

  --duels N      duels, of two sockets each (2000)
  --rate N       guesses offered per second, so a player thinks for duels / rate seconds (4000)
  --saturate     no think time: each duel guesses as soon as its last guess is answered
  --seconds N    length of the measurement (8)
  --warmup N     seconds of the same load before it (2)
  --client FILE  a module exporting another Duel class, for a server with another protocol

A command is split at spaces and must itself be the server, not a wrapper such as npx or cargo run.
The database is made in TMPDIR, which should be on a real disk.`;

const OPENING_AT_ONCE = 50;
const SETUP_LIMIT_SECONDS = 120;
const MICROSECONDS_PER_TICK = 10_000;

function readOptions() {
  const number = (value) => ({ type: 'string', default: String(value) });
  const numbers = {
    duels: number(2000),
    rate: number(4000),
    seconds: number(8),
    warmup: number(2),
  };
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { ...numbers, saturate: { type: 'boolean' }, client: { type: 'string' } },
  });
  for (const name of Object.keys(numbers)) {
    values[name] = Number(values[name]);
    if (!(values[name] > 0 && values[name] < Infinity))
      throw new Error(`--${name} must be above 0`);
  }
  if (positionals.length === 0) throw new Error('name at least one server');
  return { ...values, commands: positionals };
}

function startServer(command, directory) {
  const [program, ...words] = command.trim().split(/\s+/);
  words.push('serve', '--listen', '127.0.0.1:0', '--no-rate-limits');
  words.push('--database', join(directory, 'games.db'));
  const env = { ...process.env, DO_NOT_TRACK: '1' }; // Turns off Bun's crash reports.
  return spawn(program, words, { env, stdio: ['ignore', 'pipe', 'inherit'] });
}

function listeningAddress(server) {
  return new Promise((resolve) => {
    createInterface(server.stdout).on('line', (line) => {
      const found = line.match(/listening on http:\/\/(127\.0\.0\.1:\d+)/);
      if (found) resolve(found[1]);
    });
  });
}

// Counters of the server (all its threads), this program and the machine. Times are microseconds.
function sample(pid) {
  const read = (path) => readFileSync(`/proc/${path}`, 'utf8');
  const microseconds = (ticks) => Number(ticks) * MICROSECONDS_PER_TICK;
  const stat = read(`${pid}/stat`).split(') ').at(-1).split(' ');
  const [user, nice, system, , , irq, softirq] = read('stat').split(/\s+/, 8).slice(1).map(Number);
  const own = process.cpuUsage();
  return {
    time: performance.now() * 1000,
    user: microseconds(stat[11]),
    system: microseconds(stat[12]),
    generator: own.user + own.system,
    machine: microseconds(user + nice + system + irq + softirq),
    written: Number(read(`${pid}/io`).match(/^write_bytes: (\d+)/m)[1]),
    rss: Number(read(`${pid}/status`).match(/^VmRSS:\s+(\d+)/m)[1]) * 1024,
  };
}

class Load {
  duels = [];
  waiting = [];
  latencies = [];
  errors = {};
  onReady = (duel) => this.waiting.push(duel);

  constructor(Duel, options) {
    this.Duel = Duel;
    this.options = options;
  }

  async open(address) {
    const opener = async () => {
      while (this.duels.length < this.options.duels && !this.stopped) await this.openOne(address);
    };
    await Promise.all(Array.from({ length: OPENING_AT_ONCE }, opener));
  }

  // Each duel plays a different part of its first game at once, so that games end evenly in time.
  openOne(address) {
    let headStart = this.duels.length % GUESSES_PER_GAME;
    return new Promise((resolve, reject) => {
      const duel = new this.Duel({
        ready: () => {
          if (headStart-- > 0) return duel.guess();
          this.onReady(duel);
          resolve();
        },
        delivered: (milliseconds) => this.latencies.push(milliseconds),
        error: (kind) => {
          this.errors[kind] = (this.errors[kind] ?? 0) + 1;
          if (!this.started) reject(new Error(`${kind} while opening the duels`));
        },
      });
      this.duels.push(duel);
      duel.open(address).catch(reject);
    });
  }

  start() {
    this.started = true;
    if (this.options.saturate) {
      this.onReady = (duel) => duel.guess();
      return this.waiting.splice(0).forEach(this.onReady);
    }
    // The clock sets the pace, not the server's answers; the duel that has waited longest moves.
    const begun = performance.now();
    let offered = 0;
    this.timer = setInterval(() => {
      const due = Math.floor(((performance.now() - begun) * this.options.rate) / 1000);
      for (const duel of this.waiting.splice(0, due - offered)) duel.guess();
      offered = due;
    }, 1);
  }

  stop() {
    this.stopped = true;
    this.onReady = () => {};
    clearInterval(this.timer);
    for (const duel of this.duels) duel.close();
  }
}

function summarize(load, empty, before, after) {
  const round = (value, digits = 0) => Number(Number(value).toFixed(digits));
  const grew = (name) => after[name] - before[name];
  const latencies = Float64Array.from(load.latencies).sort();
  const guesses = latencies.length;
  const percentile = (share) => round(latencies[Math.floor(guesses * share)], 2);
  const cpu = grew('user') + grew('system');
  const cores = (microseconds) => round(Math.max(0, microseconds) / grew('time'), 2);
  return {
    duels: load.options.duels,
    offered_per_second: load.options.saturate ? null : load.options.rate,
    guesses_per_second: round((guesses * 1e6) / grew('time')),
    cpu_us_per_guess: round(cpu / guesses, 1),
    system_us_per_guess: round(grew('system') / guesses, 1),
    p50_ms: percentile(0.5),
    p99_ms: percentile(0.99),
    bytes_per_player: round((after.rss - empty.rss) / (2 * load.options.duels)),
    rss_bytes: after.rss,
    empty_rss_bytes: empty.rss,
    disk_bytes_per_guess: round(grew('written') / guesses),
    // A generator near one core is the bottleneck; other work on the machine spoils the latencies.
    cores: {
      server: cores(cpu),
      generator: cores(grew('generator')),
      other: cores(grew('machine') - cpu - grew('generator')),
    },
    errors: Object.values(load.errors).reduce((sum, count) => sum + count, 0),
    error_kinds: { ...load.errors },
  };
}

async function drive(server, load) {
  const address = await listeningAddress(server);
  await sleep(300);
  const empty = sample(server.pid);
  await load.open(address);
  load.start();
  await sleep(load.options.warmup * 1000);
  load.latencies = [];
  const before = sample(server.pid);
  await sleep(load.options.seconds * 1000);
  return summarize(load, empty, before, sample(server.pid));
}

async function measure(command, Duel, options) {
  const directory = mkdtempSync(join(tmpdir(), 'bullpen-bench-'));
  const server = startServer(command, directory);
  const exited = once(server, 'exit');
  const load = new Load(Duel, options);
  const cleanUp = () => {
    server.kill('SIGKILL');
    rmSync(directory, { recursive: true, force: true, maxRetries: 3 });
  };
  process.on('exit', cleanUp);
  const limit = SETUP_LIMIT_SECONDS + options.warmup + options.seconds;
  try {
    return await Promise.race([
      drive(server, load),
      exited.then(([code, signal]) => ({ failed: `the server exited with ${code ?? signal}` })),
      sleep(limit * 1000, { failed: `no result after ${limit} seconds` }, { ref: false }),
    ]);
  } catch (error) {
    return { failed: error.message };
  } finally {
    process.off('exit', cleanUp);
    cleanUp();
    load.stop();
    await exited.catch(() => {});
  }
}

let options;
try {
  options = readOptions();
} catch (error) {
  console.error(`${error.message}\n\n${USAGE}`);
  process.exit(2);
}
const { Duel } = await import(options.client ? pathToFileURL(options.client) : './duel.mjs');
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));
let clean = true;
for (const command of options.commands) {
  const result = await measure(command, Duel, options);
  console.log(JSON.stringify({ server: command, ...result }));
  clean &&= result.errors === 0 && result.guesses_per_second > 0;
}
process.exit(clean ? 0 : 1);
