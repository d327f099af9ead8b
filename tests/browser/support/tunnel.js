import { once } from 'node:events';
import { request } from 'node:http';
import { createServer } from 'node:https';
import { connect } from 'node:net';
import { certificate } from './programs.js';

const VISITOR = '192.0.2.7';

/**
 * The headers that each tunnel adds. Both keep `Host`. They are from Tailscale's
 * ipn/ipnlocal/serve.go, and from "Cloudflare HTTP headers" in Cloudflare's documentation.
 */
export const TUNNELS = {
  tailscale: ({ host }) => ({
    'x-forwarded-for': VISITOR,
    'x-forwarded-host': host,
    'x-forwarded-proto': 'https',
    'tailscale-funnel-request': '?1',
  }),
  cloudflare: (sent) => ({
    'x-forwarded-for': [sent['x-forwarded-for'], VISITOR].filter(Boolean).join(','),
    'x-forwarded-proto': 'https',
    'cf-connecting-ip': VISITOR,
    'cf-visitor': '{"scheme":"https"}',
    'cdn-loop': 'cloudflare',
    'accept-encoding': 'br, gzip',
  }),
};

/** A stand-in on loopback for one of them, in front of the server at `port`. */
export async function startTunnel(name, folder, port) {
  const forwarded = ({ headers }) => ({ ...headers, ...TUNNELS[name](headers) });
  const tunnel = createServer(certificate(folder, 'tunnel'), (asked, response) => {
    const { method, url: path } = asked;
    const passed = request({ host: '127.0.0.1', port, method, path, headers: forwarded(asked) });
    passed.on('response', (answer) => {
      answer.pipe(response.writeHead(answer.statusCode, answer.headers));
    });
    asked.pipe(passed.on('error', () => response.destroy()));
  });
  tunnel.on('upgrade', (asked, browser) => {
    const server = connect(port, '127.0.0.1');
    const headers = Object.entries(forwarded(asked)).map((pair) => `${pair.join(': ')}\r\n`);
    server.write(`GET ${asked.url} HTTP/1.1\r\n${headers.join('')}\r\n`);
    browser.on('error', () => server.destroy()).pipe(server);
    server.on('error', () => browser.destroy()).pipe(browser);
  });
  await once(tunnel.listen(0, '127.0.0.1'), 'listening');
  return { url: `https://tunnel.example:${tunnel.address().port}/`, stop: () => tunnel.close() };
}
