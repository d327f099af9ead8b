import { expect, test } from './support/fixtures.js';

/** Opens a page that has no script of its own at `base`, and gives a way to ask `route` from it. */
async function pageAt(context, base, route = 'api/me') {
  const page = await context.newPage();
  await page.goto(new URL('healthz', base).href);
  const ask = async ([route, method, token]) => {
    const body = token && JSON.stringify({ token });
    const response = await fetch(route, { method, body, credentials: 'include' }).catch(() => null);
    return response?.status === 200 ? response.json() : response?.status;
  };
  return (method, token) => page.evaluate(ask, [route, method, token]);
}

async function newToken(visit, server) {
  const { page } = await visit(server.url);
  const hello = (url) =>
    new Promise((resolve) => {
      const socket = new WebSocket(url);
      socket.onopen = () => socket.send('{"type":"hello"}');
      socket.onmessage = ({ data }) => resolve(JSON.parse(data).token);
    });
  return page.evaluate(hello, new URL('ws', server.url).href.replace('http', 'ws'));
}

// The server's own policy would keep these pages from asking anything.
const OPTIONS = { bypassCSP: true, ignoreHTTPSErrors: true };

test('the cookie goes to its route alone, under any prefix', async ({
  browser,
  nginx,
  server,
  visit,
}) => {
  const token = await newToken(visit, server);
  for (const [base, secure] of [
    [`http://lan.test:${server.port}/`, false],
    [nginx.url, true],
    [new URL('/bare/', nginx.url).href, false],
  ]) {
    const context = await browser.newContext(OPTIONS);
    const me = await pageAt(context, base);
    expect(await me('PUT', token)).toBe(204);
    expect(await me('GET')).toEqual({ token });
    const path = new URL('api/me', base).pathname;
    expect(await context.cookies()).toMatchObject([{ path, secure, httpOnly: true }]);
    expect(await me('DELETE')).toBe(204);
    expect(await context.cookies()).toEqual([]);
    await context.close();
  }
});

test('another origin can call the API, but not touch the cookie', async ({
  browser,
  relay,
  server,
  visit,
}) => {
  const [token, other] = [await newToken(visit, server), await newToken(visit, server)];
  const context = await browser.newContext(OPTIONS);
  const me = await pageAt(context, server.url);
  await me('PUT', token);
  // The relay is another port of the same site, so the cookie goes along with its requests.
  for (const origin of [relay.url, `http://lan.test:${server.port}/`]) {
    const stranger = await pageAt(context, origin, new URL('api/me', server.url).href);
    expect(await stranger('GET')).toBeUndefined();
    expect(await stranger('PUT', other)).toBeUndefined();
    expect(await stranger('DELETE')).toBeUndefined();

    const solve = async (url) => {
      const headers = { 'content-type': 'application/json' };
      return (await fetch(url, { method: 'POST', headers, body: '{}' })).json();
    };
    const page = context.pages().at(-1);
    const advice = await page.evaluate(solve, new URL('api/solve', server.url).href);
    expect(advice.remaining).toBe(5040);
  }
  expect(await me('GET')).toEqual({ token });
  await context.close();
});
