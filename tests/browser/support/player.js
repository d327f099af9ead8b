import { expect } from '@playwright/test';

/** One browser tab, driven through what a player sees. */
export class Player {
  constructor(page) {
    this.page = page;
    this.heading = page.getByRole('heading', { level: 1 });
    this.entry = page.locator('#entry');
    this.remark = page.locator('.remark');
    this.offline = page.getByText('Reconnecting…');
    this.myRows = page.locator('.sheet ol').first().locator('.guess');
    this.theirRows = page.locator('.sheet ol').nth(1).locator('.guess');
  }

  get room() {
    return this.page.url().match(/\/r\/(\w+)/)[1];
  }

  button(name) {
    return this.page.getByRole('button', { name, exact: true });
  }

  choose(name) {
    return this.page.getByRole('radio', { name, exact: true }).check();
  }

  start(mode) {
    return this.page.getByRole('button', { name: mode }).click();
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

  async goFirst() {
    await this.page.getByText('Clock and turns').click();
    await this.choose('Me');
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

  /** Plays the solver's hints until the game ends. */
  async followHints() {
    const finished = this.page.getByRole('link', { name: 'Review' });
    const asked = this.heading.filter({ hasText: /Your turn|Last chance/ });
    for (;;) {
      await asked.or(finished).waitFor();
      if (await finished.isVisible()) return;
      await this.button('Hint').click();
      await expect(this.remark).toContainText('Try');
      await this.guess((await this.remark.textContent()).match(/Try (\w+)/)[1]);
      if ((await this.myRows.last().getAttribute('class')).includes('solved')) {
        return finished.waitFor();
      }
    }
  }
}
