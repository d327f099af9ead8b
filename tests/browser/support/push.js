import { createDecipheriv, createECDH, hkdfSync, randomBytes, subtle } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:https';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { expect } from '@playwright/test';
import { certificate } from './programs.js';

const bytes = (text) => Buffer.from(text, 'base64url');

/** A push service on loopback. It shares no code with the server, and so checks its cryptography. */
export class PushService {
  posts = [];
  status = 201;
  #browser = createECDH('prime256v1');
  #auth = randomBytes(16);
  #server;

  async start(folder) {
    this.#server = createServer(certificate(folder, 'push'), async (request, response) => {
      this.posts.push({ headers: request.headers, body: await buffer(request) });
      response.writeHead(this.status).end();
    });
    await once(this.#server.listen(0, '127.0.0.1'), 'listening');
    this.#browser.generateKeys();
    this.host = `127.0.0.1:${this.#server.address().port}`;
    /** For a server that sends here and nowhere else. */
    this.variables = { BULLPEN_PUSH_HOSTS: this.host, SSL_CERT_FILE: join(folder, 'push.pem') };
  }

  stop() {
    this.#server.close();
  }

  /** Puts this service in the place of the browser's own, which a test must never reach. */
  async serve(context, endpoint = `https://${this.host}/browser`) {
    const p256dh = this.#browser.getPublicKey('base64url');
    const json = { endpoint, keys: { p256dh, auth: this.#auth.toString('base64url') } };
    await context.addInitScript((json) => {
      if (!window.PushManager) return;
      PushManager.prototype.getSubscription = async () => {
        const key = JSON.parse(localStorage.getItem('subscribed'));
        const options = key && { applicationServerKey: new Uint8Array(key).buffer };
        const unsubscribe = async () => localStorage.removeItem('subscribed');
        const expirationTime = Number(localStorage.getItem('expires')) || null;
        const own = { endpoint: json.endpoint, expirationTime, options };
        return key && { ...own, unsubscribe, toJSON: () => json };
      };
      PushManager.prototype.subscribe = function ({ applicationServerKey }) {
        localStorage.setItem('subscribed', JSON.stringify([...applicationServerKey]));
        localStorage.setItem('subscriptions', Number(localStorage.getItem('subscriptions')) + 1);
        localStorage.removeItem('expires');
        return this.getSubscription();
      };
    }, json);
  }

  /** The next message as text, with the key that signed it and what that signed. */
  async next() {
    await expect.poll(() => this.posts.length).toBeGreaterThan(0);
    const { headers, body } = this.posts.shift();
    const [, header, claims, signature, key] = headers.authorization.match(
      /^vapid t=(.+)\.(.+)\.(.+), k=(.+)$/,
    );
    const es256 = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };
    const signer = await subtle.importKey('raw', bytes(key), es256, false, ['verify']);
    const signed = Buffer.from(`${header}.${claims}`);
    expect(await subtle.verify(es256, signer, bytes(signature), signed)).toBe(true);
    return { text: this.#decrypt(body), key: [...bytes(key)], claims: JSON.parse(bytes(claims)) };
  }

  /** RFC 8291, for a message of one record. */
  #decrypt(body) {
    const [salt, sender, record] = [body.subarray(0, 16), body.subarray(21, 86), body.subarray(86)];
    const own = this.#browser.getPublicKey();
    const info = Buffer.concat([Buffer.from('WebPush: info\0'), own, sender]);
    const secret = hkdfSync('sha256', this.#browser.computeSecret(sender), this.#auth, info, 32);
    const derive = (what, length) =>
      Buffer.from(hkdfSync('sha256', secret, salt, `Content-Encoding: ${what}\0`, length));
    const cipher = createDecipheriv('aes-128-gcm', derive('aes128gcm', 16), derive('nonce', 12));
    cipher.setAuthTag(record.subarray(-16));
    const padded = Buffer.concat([cipher.update(record.subarray(0, -16)), cipher.final()]);
    return padded.subarray(0, padded.lastIndexOf(2)).toString();
  }
}
