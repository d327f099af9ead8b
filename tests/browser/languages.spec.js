import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from './support/fixtures.js';

// Routes do not see what a service worker fetches.
test.use({ serviceWorkers: 'block' });

const root = new URL('../../client/', import.meta.url);
const read = (file) => JSON.parse(readFileSync(new URL(file, root), 'utf8'));
const placeholders = (text) => [...new Set(text.match(/\{\w+\}/g))].sort();
const FORM = /\.(one|few|many)$/;

const tags = readdirSync(new URL('locales/', root))
  .filter((name) => name.endsWith('.json'))
  .map((name) => name.replace('.json', ''));
const folders = readdirSync(root, { recursive: true })
  .filter((path) => path.endsWith('/en.json'))
  .map((path) => path.replace('en.json', ''));

test('every translation has the keys and placeholders of the English one', () => {
  const outline = (file) =>
    Object.entries(read(file))
      .filter(([key]) => !FORM.test(key))
      .map(([key, text]) => `${key} ${placeholders(text)}`)
      .sort();
  expect(folders).toContain('games/codes/locales/');
  expect(tags).toContain('zh-Hant');
  for (const file of folders.flatMap((folder) => tags.map((tag) => `${folder}${tag}.json`))) {
    expect(outline(file), file).toEqual(outline(file.replace(/[\w-]+\.json/, 'en.json')));
  }
});

test('a text that counts has just the plural forms of its language', () => {
  for (const tag of tags) {
    // The bare key serves the form that 5 has.
    const rules = new Intl.PluralRules(tag);
    const forms = [...new Set([1, 2].map((count) => rules.select(count)))].filter(
      (form) => form !== rules.select(5),
    );
    for (const folder of folders) {
      const [english, texts] = [read(`${folder}en.json`), read(`${folder}${tag}.json`)];
      const counting = [english, texts].flatMap(Object.keys).filter((key) => FORM.test(key));
      const wanted = counting.flatMap((key) => forms.map((form) => key.replace(FORM, `.${form}`)));
      const given = Object.keys(texts).filter((key) => FORM.test(key));
      expect(given.sort(), folder + tag).toEqual([...new Set(wanted)].sort());
      for (const key of given) {
        const all = placeholders(texts[key.replace(FORM, '')]);
        // Where 21 is counted as 1 is, the number cannot go unsaid.
        if (rules.select(21) === 'one') expect(placeholders(texts[key]), key).toEqual(all);
        else expect(all, key).toEqual(expect.arrayContaining(placeholders(texts[key])));
      }
    }
  }
});

test('a language brings its game, its notation and its plurals, and loads alone', async ({
  visit,
}) => {
  const player = await visit(undefined, { locale: 'ko-KR' });
  await expect(player.page.locator('html')).toHaveAttribute('lang', 'ko');
  await expect(player.page.locator('#terms-bot')).toContainText('숫자야구 1~9');
  await player.link('연습, 빠른 대결').click();
  await player.link('지난 퍼즐').click();
  await expect(player.page.locator('main .tiles').first(), 'the daily is classic').toHaveText(
    /^\d{4}$/,
  );
  await player.home();
  await player.start('컴퓨터가 내 숫자 맞히기');
  await player.entry.fill('12');
  await expect(player.text('입력한 판정: 1S2B')).toBeVisible();
  const fetched = await player.page.evaluate(() =>
    performance.getEntriesByType('resource').map(({ name }) => name),
  );
  const loaded = tags.filter((tag) => fetched.some((url) => url.endsWith(`/${tag}.json`)));
  expect(loaded).toEqual(['ko']);

  await player.button('언어와 설정').click();
  await player.choose('Русский');
  await expect(player.text('Этот перевод сделан ИИ-моделью.')).toBeVisible();
  const counted = await player.page.evaluate(async () => {
    const { t } = $modules['i18n.js'];
    return [1, 2, 5, 11, 21].map((count) => t('count.guesses', { count }));
  });
  expect(counted).toEqual(['1 ход', '2 хода', '5 ходов', '11 ходов', '21 ход']);
});

test('only the language that was chosen last, and has come, is shown and kept', async ({
  visit,
}) => {
  const player = await visit();
  const { page } = player;
  const pick = (name) => page.getByRole('radio', { name }).click();
  const html = page.locator('html');
  await page.route('**/locales/ru.json', (route) => route.abort(), { times: 1 });
  await player.button('Language and settings').click();
  await pick('Русский');
  await page.locator('.toast').waitFor();
  await expect(page.getByRole('radio', { name: 'English' })).toBeChecked();
  await player.link('Privacy').click();
  await page.locator('main.narrow').waitFor();
  expect(await html.getAttribute('lang')).toBe('en');

  const held = new Promise((resolve) => page.route('**/locales/ko.json', resolve));
  await player.button('Language and settings').click();
  await pick('한국어');
  await pick('日本語');
  await expect(html).toHaveAttribute('lang', 'ja');
  await (await held).continue();
  await page.evaluate(async () => $modules['i18n.js'].fetchFile('locales/ko'));
  await page.reload();
  await page.locator('main.narrow').waitFor();
  await expect(html).toHaveAttribute('lang', 'ja');
});
