import { expect } from '@playwright/test';
import { Racer } from './crowd.js';

/** One browser tab, driven through what a player sees. */
export class Player {
  constructor(page) {
    this.page = page;
    this.heading = page.getByRole('heading', { level: 1 });
    this.entry = page.locator('#entry');
    this.remark = page.locator('.remark');
    this.narration = page.locator('main .spoken[role=status]');
    this.offline = page.getByText('Reconnecting…');
    this.myRows = page.locator('.sheet ol').first().locator('.guess');
    this.theirRows = page.locator('.sheet ol').nth(1).locator('.guess');
  }

  get room() {
    return this.page.url().match(/\/r\/(\w+)/)[1];
  }

  /** The token that the page keeps, once the server has given it one. */
  async token() {
    const stored = await this.page.waitForFunction(() => localStorage.getItem('bullpen:/:token'));
    return JSON.parse(await stored.jsonValue());
  }

  button(name) {
    return this.page.getByRole('button', { name, exact: true });
  }

  choose(name) {
    return this.page.getByRole('radio', { name, exact: true }).check();
  }

  /** The button of a way to play, on this screen or else one tap further from the home screen. */
  async way(mode) {
    const starts = this.page.locator('.start');
    await starts.first().waitFor();
    const way = starts.filter({ hasText: mode, hasNotText: 'Party or join' });
    if (!(await way.count())) await this.page.locator('.ways > .more').click();
    return way;
  }

  async start(mode) {
    await (await this.way(mode)).click();
  }

  /** Practises Bulls and Cows in a race's room, as "Try this puzzle" and programs do. */
  async raceAlone() {
    const base = await this.page.evaluate(() => document.baseURI);
    const name = await this.page.getByLabel('Your name').inputValue();
    const other = await Racer.connect({ url: base }, name || undefined, await this.token());
    const { room } = await other.ask({ type: 'create_race', game: 'codes', seats: 1 }, 'race');
    await this.page.goto(`${base}r/${room}`);
    await this.entry.waitFor({ state: 'attached' });
    other.socket.close();
  }

  /** Opens the home screen's dialog for joining, and gives its field. */
  async joinField() {
    await this.button('Party or join').click();
    return this.page.getByLabel('Join by code');
  }

  async joinBy(text) {
    await (await this.joinField()).fill(text);
    await this.button('Join').click();
  }

  /** Starts an action on a game's own page. */
  async play(game, mode) {
    await this.page.goto(
      new URL(`#game/${game}`, await this.page.evaluate(() => document.baseURI)).href,
    );
    await this.page.locator('.hero > .icon').waitFor();
    await this.start(mode);
  }

  link(name) {
    return this.page.getByRole('link', { name });
  }

  text(text) {
    return this.page.getByText(text);
  }

  home() {
    return this.link('bullpen').click();
  }

  /** Goes to the page of all the player's games, and their record. */
  async games() {
    await this.home();
    await this.link('Your games').click();
  }

  async setLength(length) {
    const shown = this.page.locator('.stepper output');
    const by = length - Number.parseInt(await shown.textContent(), 10);
    for (let i = 0; i < Math.abs(by); i += 1) {
      await this.button(by > 0 ? 'One digit more' : 'One digit fewer').click();
    }
    await expect(shown).toHaveText(`${length} digits`);
  }

  /** Changes the settings of a way to play: "N digits", radio buttons by name, menus by label. */
  async setUp(mode, choices, menus = {}) {
    await this.way(mode);
    await this.page.getByRole('button', { name: `Settings of ${mode}` }).click();
    await this.page.getByRole('dialog').locator('fieldset, select').first().waitFor();
    for (const fold of await this.page.getByRole('dialog').locator('summary').all())
      await fold.click();
    for (const name of choices) {
      const length = name.match(/^(\d+) digits$/)?.[1];
      await (length ? this.setLength(Number(length)) : this.choose(name));
    }
    for (const [label, value] of Object.entries(menus)) {
      await this.page.getByRole('dialog').getByLabel(label).selectOption(String(value));
    }
    await this.page.keyboard.press('Escape');
  }

  /** Taps a control, and gives the second half of a double tap: whatever is there then gets it. */
  async doubleTap(control) {
    await control.scrollIntoViewIfNeeded();
    await this.page.waitForTimeout(600);
    const { x, y, width, height } = await control.boundingBox();
    // Stopped, so that a busy machine cannot stretch the time between the taps.
    await this.page.clock.install();
    await this.page.clock.pauseAt(await this.page.evaluate(() => Date.now() + 1000));
    const tap = () => this.page.mouse.click(x + width / 2, y + height / 2);
    await tap();
    return async () => {
      await tap();
      await this.page.clock.resume();
    };
  }

  /** Closes the page, and later opens `url` in a new one of the same browser. */
  async leave() {
    const context = this.page.context();
    await this.page.close();
    return async (url) => {
      const player = new Player(await context.newPage());
      await player.page.goto(url);
      return player;
    };
  }

  /** Replaces the share sheet with one that records what it is given, and may be dismissed. */
  async fakeShareSheet({ dismissed } = {}) {
    const shared = [];
    await this.page.exposeFunction('recordShare', (data) => shared.push(data));
    await this.page.evaluate((dismissed) => {
      navigator.share = async (data) => {
        await window.recordShare(data);
        if (dismissed) throw new DOMException('Share canceled', 'AbortError');
      };
    }, dismissed);
    return shared;
  }

  sees(heading) {
    return expect(this.heading).toContainText(heading);
  }

  /** Types on the physical keyboard, without clicking any field. */
  async enter(text) {
    await this.page.keyboard.type(text);
    await this.page.keyboard.press('Enter');
  }

  async tap(symbols) {
    for (const symbol of symbols) await this.button(symbol).click();
  }

  /** Reloads the page, with every message from the server passing through `rewrite`. */
  async rewriteMessages(rewrite) {
    await this.page.routeWebSocket(/ws$/, (browser) => {
      browser.connectToServer().onMessage((text) => browser.send(rewrite(text)));
    });
    await this.page.reload();
  }

  async invite() {
    await this.start('Play a friend');
    return this.page.getByLabel('Invite link', { exact: true }).inputValue();
  }

  async setSecret(code) {
    await this.sees('Choose your secret');
    await this.enter(code);
    await expect(this.button('Guess')).toBeVisible();
  }

  async guess(code) {
    await this.sees(/Your turn|Last chance/);
    const played = await this.myRows.count();
    await this.enter(code);
    await expect(this.myRows).toHaveCount(played + 1);
  }

  async resign() {
    await this.button('Resign').click();
    await this.page.getByRole('dialog').getByRole('button', { name: 'Resign' }).click();
  }

  async giveUp() {
    await this.button('Give up').click();
    await this.page.getByRole('dialog').getByRole('button', { name: 'Give up' }).click();
  }

  /** Presses a key as another layout or system reports it. */
  press(init) {
    return this.page.evaluate((init) => {
      document.activeElement.dispatchEvent(
        new KeyboardEvent('keydown', { ...init, bubbles: true }),
      );
    }, init);
  }

  /** Passes over the clues to look at and the deduction, where there are any. */
  async lastStageOfHint() {
    await this.button('Hint').click();
    await expect(this.remark).toContainText(/Try|Look/);
    if ((await this.remark.textContent()).includes('Try')) return;
    await this.button('Hint').click();
    await this.button('Suggest a guess').click();
    await expect(this.remark).toContainText('Try');
  }

  /** Plays the solver's hints until the game ends. */
  async followHints() {
    const finished = this.page.getByRole('link', { name: 'Review' });
    const asked = this.heading.filter({ hasText: /Your turn|Last chance/ });
    for (;;) {
      await asked.or(finished).waitFor();
      if (await finished.isVisible()) return;
      await this.lastStageOfHint();
      await this.guess((await this.remark.textContent()).match(/Try (\w+)/)[1]);
      if ((await this.myRows.last().getAttribute('class')).includes('solved')) {
        return finished.waitFor();
      }
    }
  }
}
