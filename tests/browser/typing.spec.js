import { readFileSync } from 'node:fs';
import { isPossible, readFeedback as readWith } from '../../client/feedback.js';
import { PRESETS, randomCode, readCode, score } from '../../client/rules.js';
import { fold, readRoom } from '../../client/typing.js';
import { expect, test } from './support/fixtures.js';

const { classic } = PRESETS;

test('a code is read as people type it', () => {
  const typed = ['7 8 9 0', '7,8,9,0', '7-8-9-0', '７８９０', '7、8，9。0', '٧٨٩٠', '७८९०', '𝟟𝟠𝟡𝟘'];
  for (const text of [...typed, '七八九〇', '\uFEFF78\u200B90\u200E', '7890\r\n']) {
    expect(readCode(text, classic), text).toEqual({ code: '7890' });
  }
  expect(readCode('12af', { ...classic, symbols: 16 })).toEqual({ code: '12AF' });
});

test('every digit that the server knows has the same value here', () => {
  const source = readFileSync(new URL('../../src/rules/typing.rs', import.meta.url), 'utf8');
  const zeros = source
    .match(/ZEROS.*= \[([^\]]+)\]/)[1]
    .match(/0x\w+/g)
    .map(Number);
  // The newest scripts may be unknown to this engine's Unicode tables.
  const known = zeros.filter((zero) => /\p{Assigned}/u.test(String.fromCodePoint(zero)));
  expect(known.length).toBeGreaterThan(60);
  for (const zero of known) {
    const digits = Array.from({ length: 10 }, (_, i) => fold(String.fromCodePoint(zero + i)));
    expect(digits.join('')).toBe('0123456789');
  }
});

test('a wrong code is refused with its cause', () => {
  for (const [text, reason, symbol] of [
    ['O123', 'unknown_symbol', 'O'],
    ['12a4', 'unknown_symbol', 'a'],
    ['½34', 'unknown_symbol', '½'],
    ['12345', 'wrong_length'],
    ['123', 'wrong_length'],
    ['1123', 'repeated_symbol', '1'],
    ['0123', 'leading_zero'],
  ]) {
    const { problem } = readCode(text, PRESETS.no_leading_zero);
    expect(problem, text).toEqual({ code: 'invalid_code', reason, symbol });
  }
});

test('a rolled secret is legal under every preset', () => {
  for (const rules of Object.values(PRESETS)) {
    for (let i = 0; i < 50; i++) expect(readCode(randomCode(rules), rules).problem).toBeUndefined();
  }
});

test('each symbol is matched once at most', () => {
  expect(score('1111', '1234')).toEqual({ a: 1, b: 0 });
  expect(score('1122', '1234')).toEqual({ a: 1, b: 1 });
  expect(score('2211', '1122')).toEqual({ a: 0, b: 4 });
  expect(score('1111', '1112')).toEqual({ a: 3, b: 0 });
});

test('a room is read from its code or its link', () => {
  for (const text of [
    'k7qx2m',
    ' K7Q X2M ',
    'ｋ７ｑｘ２ｍ',
    'https://example.org/ab/r/K7QX2M/#review',
    'https://example.org/r/K7QX2M。',
    '(https://example.org/r/K7QX2M)',
    'Ready? Game #2: https://example.org/r/K7QX2M，快來 and/or later',
  ]) {
    expect(readRoom(text), text).toBe('K7QX2M');
  }
  for (const text of ['', 'K7QX2', 'K7QX2O', '/r/K7QX2MM']) expect(readRoom(text), text).toBeNull();
});

test('feedback is read in every notation', () => {
  const table = JSON.parse(readFileSync(new URL('../../client/notations.json', import.meta.url)));
  const readFeedback = (text, notation) => readWith(text, notation, table);
  const words = [
    '1公牛2母牛',
    '1 bull and 2 cows',
    '1스트라이크 2볼',
    '1스 2볼',
    '1EAT 2BITE',
    '1б 2к',
  ];
  for (const text of [...words, '1 black 2 white', '1А2В', '1ヒット2ブロー', '1S 2B 1 out']) {
    expect(readFeedback(text, 'ab'), text).toEqual({ a: 1, b: 2 });
  }
  for (const text of ['낫싱', 'nothing', 'out', '3아웃']) {
    expect(readFeedback(text, 'ab'), text).toEqual({ a: 0, b: 0 });
  }
  const short = ['1A2B', '1a 2b', '１Ａ２Ｂ', '2B1A', 'A1B2', '1S2B', '1H2B', '1B2C', '12', '1 2'];
  for (const text of [...short, '1 strike 2 balls', '1 hit 2 blow', '1 bull 2 cows']) {
    for (const notation of ['ab', 'bulls']) {
      expect(readFeedback(text, notation), text).toEqual({ a: 1, b: 2 });
    }
  }
  expect(readFeedback('4A', 'ab')).toEqual({ a: 4, b: 0 });
  expect(readFeedback('3S', 'ab')).toEqual({ a: 3, b: 0 });
  expect(readFeedback('2 cows', 'ab')).toEqual({ a: 0, b: 2 });
  expect(readFeedback('1B', 'ab')).toEqual({ a: 0, b: 1 });
  expect(readFeedback('1B', 'bulls')).toEqual({ a: 1, b: 0 });
  expect(readFeedback('1A2C', 'ab')).toBe('mixed');
  expect(readFeedback('1A2', 'ab')).toBe('unreadable');
  expect(isPossible({ a: 3, b: 1 }, classic)).toBe(false);
  expect(isPossible({ a: 2, b: 3 }, classic)).toBe(false);
  expect(isPossible({ a: 2, b: 2 }, classic)).toBe(true);
});

test('a refusal names its cause, and keeps the text and the turn', async ({ duel, server }) => {
  const { mei, jun } = await duel();
  for (const [text, cause] of [
    ['1123', '1 is repeated'],
    ['O123', '“O” is not allowed'],
    ['12345', 'exactly 4'],
    ['123', 'exactly 4'],
  ]) {
    await mei.entry.fill('');
    await mei.enter(text);
    await expect(mei.remark).toContainText(cause);
    await expect(mei.entry).toHaveValue(text);
  }
  await jun.enter('9876');
  await expect(jun.remark).toContainText('Plays on your turn');
  expect((await server.game(mei.room)).guesses).toEqual([]);

  await mei.entry.fill('七、八，９ 〇');
  await mei.guess('');
  await expect(mei.page.locator('.guess')).toHaveText(['78900A1B', '98760A0B']);
});

test('Enter sends nothing while an input method is composing', async ({ duel }) => {
  const { mei } = await duel();
  const devtools = await mei.page.context().newCDPSession(mei.page);
  await mei.entry.focus();
  await devtools.send('Input.imeSetComposition', {
    text: '七八九〇',
    selectionStart: 4,
    selectionEnd: 4,
  });
  await mei.page.keyboard.press('Enter');
  await expect(mei.entry).toHaveValue('七八九〇');
  await devtools.send('Input.insertText', { text: '七八九〇' });
  await mei.guess('');
  await expect(mei.myRows).toHaveText(['78900A1B']);
});

test('a link with the end of a sentence on it opens the room', async ({ visit }) => {
  const link = await (await visit()).invite();
  for (const tail of ['。', ')']) await (await visit(link + tail)).sees('challenges you');
  const friend = await visit();
  await friend.joinBy(`Want to play? ${link} See you there!`);
  await friend.sees('challenges you');
});

test('a name that shows as nothing is refused', async ({ visit }) => {
  const player = await visit();
  await player.page.getByLabel('Your name').fill('\u3164');
  await player.start('Play a friend');
  await expect(player.text('A name has 1 to 32')).toBeVisible();
});
