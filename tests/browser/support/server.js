import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { stop } from './programs.js';

const BINARY =
  process.env.BULLPEN ?? fileURLToPath(new URL('../../../target/debug/bullpen', import.meta.url));

/** A real server, which comes back on the same port and database after a kill. */
export class Server {
  port = 0;
  #child;
  #flags;
  #env;
  binary = BINARY;

  constructor(folder, flags, variables) {
    this.#env = { ...process.env, ...variables };
    this.#flags = ['--database', join(folder, 'games.db'), ...flags];
  }

  get url() {
    return `http://127.0.0.1:${this.port}/`;
  }

  async start() {
    const flags = ['--listen', `127.0.0.1:${this.port}`, ...this.#flags];
    const child = spawn(this.binary, ['serve', ...flags], { env: this.#env });
    this.#child = child;
    this.port = await new Promise((resolve, reject) => {
      let output = '';
      const read = (chunk) => {
        output += chunk;
        const port = output.match(/listening on http:\/\/127\.0\.0\.1:(\d+)\s/)?.[1];
        if (port) resolve(Number(port));
      };
      child.stdout.on('data', read);
      child.stderr.on('data', read);
      child.on('error', reject);
      child.on('exit', () => reject(new Error(`the server did not start: ${output}`)));
    });
  }

  kill() {
    return stop(this.#child, 'SIGKILL');
  }

  /** A room as the server tells it to a watcher. */
  async game(room) {
    return (await fetch(`${this.url}api/games/${room}`)).json();
  }
}
