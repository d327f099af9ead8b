import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { delimiter, join } from 'node:path';

/** The first of these programs on PATH, or in /usr/sbin where Debian keeps nginx. */
export function findProgram(...names) {
  const folders = [...process.env.PATH.split(delimiter), '/usr/sbin'];
  const path = names.flatMap((name) => folders.map((dir) => join(dir, name))).find(existsSync);
  if (!path) throw new Error(`the browser tests need ${names[0]} on PATH`);
  return path;
}

/** Signs a certificate for 127.0.0.1 by itself, in `NAME.pem` and `NAME.key`. */
export function certificate(folder, name) {
  const certify = `req -x509 -newkey rsa:2048 -nodes -subj /CN=${name} -keyout ${name}.key -out ${name}.pem
    -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=critical,CA:FALSE`;
  execFileSync(findProgram('openssl'), certify.split(/\s+/), { cwd: folder, stdio: 'pipe' });
  const [key, cert] = ['key', 'pem'].map((type) => readFileSync(join(folder, `${name}.${type}`)));
  return { key, cert };
}

export async function stop(child, signal) {
  if (!child?.pid || child.exitCode !== null || child.signalCode !== null) return;
  child.kill(signal);
  await once(child, 'exit');
}

export async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}
