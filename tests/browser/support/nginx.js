import { spawn } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { certificate, findProgram, freePort, stop } from './programs.js';

/** Shorter than the server's 25 seconds between pings, so only the client's can keep a socket. */
export const IDLE_SECONDS = 21;

const config = (port, serverPort) => `
  daemon off;
  master_process off;
  pid nginx.pid;
  events {}
  http {
    access_log off;
    client_body_temp_path .;
    proxy_temp_path .;
    fastcgi_temp_path .;
    uwsgi_temp_path .;
    scgi_temp_path .;
    server {
      listen 127.0.0.1:${port} ssl;
      ssl_certificate nginx.pem;
      ssl_certificate_key nginx.key;
      location /games/ab/ {
        proxy_pass http://127.0.0.1:${serverPort}/;
        proxy_http_version 1.1;
        proxy_set_header Host $http_host;
        proxy_set_header Upgrade $http_upgrade;
        proxy_set_header Connection $http_connection;
        proxy_set_header X-Forwarded-Proto $scheme;
        proxy_set_header X-Forwarded-Prefix /games/ab;
        proxy_read_timeout ${IDLE_SECONDS}s;
      }
      location /bare {
        rewrite ^/bare/?(.*)$ /$1 break;
        proxy_pass http://127.0.0.1:${serverPort};
        proxy_http_version 1.1;
        proxy_set_header Host $http_host;
        proxy_set_header Upgrade $http_upgrade;
        proxy_set_header Connection $http_connection;
      }
      location /no-upgrade/ {
        proxy_pass http://127.0.0.1:${serverPort}/;
        proxy_set_header Host $http_host;
      }
      location / { return 404; }
    }
  }`;

/** Serves the server over https under /games/ab/, and in two less careful ways beside it. */
export async function startNginx(folder, serverPort) {
  const port = await freePort();
  certificate(folder, 'nginx');
  writeFileSync(join(folder, 'nginx.conf'), config(port, serverPort));
  const child = spawn(findProgram('nginx'), ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'], {
    stdio: 'inherit',
  });
  // It writes this file once it listens.
  await expect.poll(() => existsSync(join(folder, 'nginx.pid'))).toBe(true);
  return { url: `https://lan.test:${port}/games/ab/`, stop: () => stop(child, 'SIGTERM') };
}
