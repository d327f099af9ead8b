// Notifications, from a friend's guess through a push service on loopback to the real service worker.

import { AxeBuilder } from '@axe-core/playwright';
import config from './playwright.config.js';
import { test as base, expect } from './support/fixtures.js';
import { PushService } from './support/push.js';
import { Server } from './support/server.js';
import { startTunnel, TUNNELS } from './support/tunnel.js';

const test = base.extend({
  async service({ folder }, use) {
    const service = new PushService();
    await service.start(folder);
    await use(service);
    service.stop();
  },

  async server({ folder, service }, use) {
    const server = new Server(folder, [], service.variables);
    await server.start();
    await use(server);
    await server.kill();
  },
});

// `ignoreHTTPSErrors` does not extend to a service worker, and nginx's certificate is self-signed.
const { launchOptions } = config.use;
test.use({
  launchOptions: { ...launchOptions, args: [...launchOptions.args, '--ignore-certificate-errors'] },
});

const SWITCH = 'Notify me when I am away';

async function audit({ page }) {
  for (const colorScheme of ['dark', 'light']) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator('html')).toHaveAttribute('data-theme', colorScheme);
    expect((await new AxeBuilder({ page }).setLegacyMode().analyze()).violations).toEqual([]);
  }
  await expect(page.locator('#app')).not.toContainText('push.');
}

async function allow({ page }, service, endpoint) {
  await service.serve(page.context(), endpoint);
  await page.context().grantPermissions(['notifications']);
  await page.reload();
}

/** Waits until the server has heard that the page is in the background, or in sight again. */
function setHidden({ page }, hidden) {
  return page.evaluate(async (hidden) => {
    Object.defineProperty(document, 'hidden', { value: hidden, configurable: true });
    document.dispatchEvent(new Event('visibilitychange', { bubbles: true }));
    const { on, post } = $modules['state/session.js'];
    post({ type: 'ping' });
    await new Promise((resolve) => on('pong', resolve));
  }, hidden);
}

/** Resolves when the server next confirms a subscription to any page that is loaded from now on. */
function nextSubscribed({ page }) {
  return new Promise((resolve) => {
    page.on('websocket', (socket) => {
      socket.on('framereceived', ({ payload }) => payload.includes('"subscribed"') && resolve());
    });
  });
}

/** Hands a message to the service worker as the browser would, and returns the worker. */
async function deliver({ page }, data) {
  const devtools = await page.context().newCDPSession(page);
  const listed = new Promise((resolve) => {
    devtools.on('ServiceWorker.workerRegistrationUpdated', ({ registrations }) => {
      const own = registrations.find(({ scopeURL }) => scopeURL.endsWith('/push/'));
      if (own) resolve(own);
    });
  });
  await devtools.send('ServiceWorker.enable');
  const { registrationId, scopeURL } = await listed;
  const { origin } = new URL(scopeURL);
  const worker = page
    .context()
    .serviceWorkers()
    .findLast((it) => it.url().endsWith('/push/worker.js'));
  // Chromium can lose a notification that is listed while it is being shown, so that is waited out.
  await worker.evaluate(() => {
    const show = ServiceWorkerRegistration.prototype.showNotification;
    self.isShown = new Promise((resolve) => {
      registration.showNotification = (...all) => show.apply(registration, all).finally(resolve);
    });
  });
  await devtools.send('ServiceWorker.deliverPushMessage', { origin, registrationId, data });
  await worker.evaluate(() => self.isShown);
  return worker;
}

const shown = (worker) =>
  worker.evaluate(async () =>
    (await registration.getNotifications()).map(({ title, body }) => `${title}: ${body}`),
  );

/** No test can tap a notification, and without a tap no window may be focused or opened. */
const tap = (worker) =>
  worker.evaluate(async () => {
    let result;
    WindowClient.prototype.focus = async function () {
      result = 'focused';
      return this;
    };
    clients.openWindow = async (address) => {
      result = address;
    };
    const [notification] = await registration.getNotifications();
    const click = new self.NotificationEvent('notificationclick', { notification });
    await new Promise((resolve) => dispatchEvent(Object.assign(click, { waitUntil: resolve })));
    return result;
  });

test('a guess calls a player from another app, and a tap opens the game, under a sub-path', async ({
  duel,
  nginx,
  server,
  service,
}) => {
  const { mei, jun } = await duel({ url: nginx.url, joinAt: server.url });
  const game = mei.page.url();
  await allow(mei, service);
  const comeBack = await jun.leave();
  await mei.guess('4675');
  await expect(mei.text('No need to wait here for your turn.')).toBeVisible();
  await audit(mei);
  await mei.button('Notify me').click();
  await expect(mei.text('You will be notified')).toBeVisible();
  await expect(mei.button('Notify me')).toBeHidden();

  const { room } = mei;
  await mei.home();
  await setHidden(mei, true);
  await (await comeBack(`${server.url}r/${room}`)).guess('9876');
  const { text, key, claims } = await service.next();
  expect(key).toEqual(await mei.page.evaluate(() => JSON.parse(localStorage.subscribed)));
  expect(claims).toMatchObject({
    aud: `https://${service.host}`,
    sub: 'mailto:bullpen@example.com',
  });
  const worker = await deliver(mei, text);
  await expect.poll(() => shown(worker)).toEqual(['Your turn: Jun is waiting for your guess.']);
  expect(await tap(worker)).toBe('focused');
  await mei.sees('Your turn');
  expect(mei.page.url()).toBe(game);

  await deliver(mei, text);
  await expect.poll(() => shown(worker)).toHaveLength(1);
  await setHidden(mei, false);
  await expect.poll(() => shown(worker)).toEqual([]);

  // Pages have a worker of their own, which leaves this one and its subscription alone.
  await mei.page.reload();
  const controller = () => navigator.serviceWorker.controller?.scriptURL;
  await expect.poll(() => mei.page.evaluate(controller)).toMatch(/offline\/worker\.js$/);

  await mei.page.goto(new URL('/another-program/', game).href);
  await deliver(mei, text);
  await expect.poll(() => shown(worker)).toHaveLength(1);
  expect(await tap(worker)).toBe(game);
});

test('the subscription follows the language and the player, and ends with the switch', async ({
  visit,
  server,
  service,
}) => {
  const [phone, laptop, friend] = [await visit(), await visit(), await visit()];
  await allow(phone, service);
  await phone.button('Language and settings').click();
  await phone.page.getByLabel(SWITCH).check();
  await expect(phone.text('You will be notified')).toBeVisible();
  await audit(phone);

  async function inviteFrom(host) {
    await host.page.goto(server.url);
    await host.page.locator('.start').first().click();
    await host.page.waitForURL(/\/r\//);
    await expect(host.page.locator('.ticket')).toBeVisible();
    for (const player of [phone, laptop]) await setHidden(player, true);
    await friend.page.goto(host.page.url());
    await friend.page.getByLabel('Your name').fill('Jun');
    await friend.button('Join').click();
    await friend.sees('Choose your secret');
  }
  const next = async () => JSON.parse((await service.next()).text);

  const token = await laptop.page.evaluate(() => JSON.parse(localStorage['bullpen:/:token']));
  const moved = nextSubscribed(phone);
  await phone.page.goto(`${server.url}#me=${token}`);
  await moved;
  await phone.button('Language and settings').click();
  await phone.page.getByRole('radio', { name: '繁體中文' }).click();
  await expect(phone.page.getByLabel('我不在時通知我')).toBeChecked();
  await phone.page.waitForLoadState('networkidle');
  await inviteFrom(laptop);
  expect(await next()).toMatchObject({ room: laptop.room, title: 'Jun 加入了' });

  await phone.page.getByLabel('我不在時通知我').uncheck();
  await expect.poll(() => phone.page.evaluate(() => localStorage.subscribed)).toBe(undefined);
  await inviteFrom(laptop);
  await phone.page.getByLabel('我不在時通知我').check();
  await expect(phone.text('你不在的時候會通知你')).toBeVisible();
  await inviteFrom(laptop);
  expect(await next()).toMatchObject({ room: laptop.room });

  await phone.page.goto(`${server.url}#privacy`);
  await expect(phone.text('推播服務')).toBeVisible();
  await phone.button('刪除我的資料').click();
  await phone.button('永久刪除').click();
  await phone.sees('You have been forgotten');
  const workers = async () =>
    (await navigator.serviceWorker.getRegistrations()).filter(({ scope }) =>
      scope.endsWith('/push/'),
    ).length;
  await expect.poll(() => phone.page.evaluate(workers)).toBe(0);
});

test('where notifications cannot work, the page says why and what to do instead', async ({
  duel,
  visit,
  server,
  service,
}) => {
  const url = server.url.replace('127.0.0.1', 'lan.test');
  const { mei, jun } = await duel({ url, menus: { 'Time for each guess': 86400 } });
  await expect(jun.text('Notifications need an https address.')).toBeVisible();
  await expect(mei.page.locator('.push-offer')).toBeHidden();
  await audit(jun);
  const shared = await jun.fakeShareSheet();
  await jun.button('Remind them').click();
  await expect.poll(() => shared[0]?.text).toContain(`r/${jun.room}`);
  await jun.button('No notifications for now').click();
  await expect(jun.page.locator('.push-offer')).toBeHidden();

  const userAgent = 'Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) Safari/604.1';
  const iphone = await visit(undefined, { userAgent });
  await iphone.page.evaluate(() => {
    delete window.PushManager;
    Object.defineProperty(navigator, 'maxTouchPoints', { value: 5 });
  });
  await iphone.invite();
  await iphone.text('on the Home Screen').scrollIntoViewIfNeeded();
  await expect(iphone.button('Notify me')).toBeHidden();
  await audit(iphone);

  const player = await visit();
  await allow(player, service, `http://${service.host}/plain`);
  await player.invite();
  await player.button('Notify me').scrollIntoViewIfNeeded();
  await audit(player);
  await player.button('Notify me').click();
  await expect(player.text('This server does not send to this browser’s')).toBeVisible();
  await player.page.evaluate(() =>
    Object.defineProperty(Notification, 'permission', { value: 'denied' }),
  );
  await player.button('Language and settings').click();
  await expect(player.page.getByRole('dialog')).toContainText('blocked in the browser’s settings');
  await expect(player.page.getByLabel(SWITCH)).toBeHidden();
});

async function subscriber(visit, service) {
  const player = await visit();
  await allow(player, service);
  await player.invite();
  await player.button('Notify me').click();
  await expect(player.text('You will be notified')).toBeVisible();
  return player;
}

test('a subscription that its service has ended, or will soon, is made anew', async ({
  visit,
  server,
  service,
}) => {
  const player = await subscriber(visit, service);
  const madeAfterReload = async () => {
    const subscribed = nextSubscribed(player);
    await player.page.reload();
    await subscribed;
    return player.page.evaluate(() => Number(localStorage.subscriptions));
  };
  expect(await madeAfterReload()).toBe(1);

  service.status = 410;
  await setHidden(player, true);
  await (await visit(player.page.url())).button('Join').click();
  const metrics = async () => (await fetch(`${server.url}metrics`)).text();
  await expect.poll(metrics).toContain('bullpen_pushes_total{result="gone"} 1');
  await expect.poll(madeAfterReload).toBe(2);

  await player.page.evaluate(() => localStorage.setItem('expires', Date.now() + 86_400_000));
  expect(await madeAfterReload()).toBe(3);
  expect(await madeAfterReload()).toBe(3);
});

test('a notification that is tapped while the app is starting opens its game', async ({
  visit,
  server,
  service,
}) => {
  const player = await subscriber(visit, service);
  const { room, page } = player;
  const worker = await deliver(player, JSON.stringify({ room, title: 'Your turn' }));
  // The tap finds no page, and the app then starts at its own address.
  await page.goto(`${server.url}healthz`);
  await tap(worker);
  await page.goto(server.url);
  await player.sees('Invite a friend');
  expect(player.room).toBe(room);
  await page.goto(server.url, { waitUntil: 'networkidle' });
  expect(page.url()).toBe(server.url);
});

for (const name of Object.keys(TUNNELS)) {
  test(`behind ${name}, links, previews, the cookie and notifications need no setting`, async ({
    folder,
    server,
    service,
    visit,
  }) => {
    const { url, stop } = await startTunnel(name, folder, server.port);
    const mei = await visit(url);
    const { page } = mei;
    await allow(mei, service);
    const link = await mei.invite();
    expect(link).toBe(`${url}r/${mei.room}`);
    await expect(mei.text('works only')).toBeHidden();
    await expect(page.locator('.qr')).toHaveAttribute('src', RegExp(encodeURIComponent(link)));
    await expect.poll(() => page.locator('.qr').evaluate((it) => it.naturalWidth)).toBeTruthy();
    await expect(page.locator('[property="og:image"]')).toHaveAttribute('content', RegExp(url));
    const kept = { value: await mei.token(), secure: true, domain: 'tunnel.example' };
    await expect.poll(() => page.context().cookies()).toMatchObject([kept]);
    expect(await page.evaluate(async () => (await fetch('metrics')).status)).toBe(404);

    await mei.button('Notify me').click();
    await expect(mei.text('You will be notified')).toBeVisible();
    await setHidden(mei, true);
    const jun = await visit(link);
    await jun.button('Join').click();
    await jun.sees('Choose your secret');
    expect(`${(await service.next()).claims.sub}/`).toBe(url);
    stop();
  });
}
