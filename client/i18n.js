// The page's texts. A feature keeps its own in locales/FEATURE/, and loads them with `withTexts`.
// All keys share one table, so begin a key with its feature's name.
//
// For translators:
//
// - Keep each {placeholder}. A {name} comes as it was typed and has no gender, so word the sentence
//   around it. In `reason.left`, `reason.resigned`, `reason.timeout` and `turn.guessed` it may be
//   the word for "You". Sudoku's {house} always follows "in".
// - A key may have plural forms, such as `KEY.one` and `KEY.few`, as Intl.PluralRules names them.
//   The bare key serves the form that 5 has.
// - `usual.notation` and `usual.preset` name the language's defaults.

import { ask, asset } from './net/http.js';

/** Each has a file in locales/. */
export const LANGUAGES = {
  en: 'English',
  'zh-Hant': '繁體中文',
  'zh-Hans': '简体中文',
  ko: '한국어',
  ja: '日本語',
  ru: 'Русский',
};

/** @type {Record<string, string>} */
let texts = {};
let wanted = '';
/** The folders of texts that are in use. */
const folders = new Set(['locales']);
/** @type {Map<string, Promise<object>>} */
const files = new Map();
export let language = 'en';
let plurals = new Intl.PluralRules(language);

/**
 * The first of these languages that there is a translation for.
 * @param {string[]} tags
 */
export function bestLanguage(tags) {
  for (const tag of tags) {
    if (tag in LANGUAGES) return tag;
    if (/^zh-(Hant|TW|HK|MO)/i.test(tag)) return 'zh-Hant';
    if (/^zh\b/i.test(tag)) return 'zh-Hans';
    const [primary] = tag.split('-');
    if (primary in LANGUAGES) return primary;
  }
  return 'en';
}

/** @param {string} path Under client/, without `.json`. */
export function fetchFile(path) {
  const file =
    files.get(path) ??
    ask(asset(`${path}.json`)).then(({ answer }) => {
      if (answer) return answer;
      files.delete(path);
      throw new Error(`no texts at ${path}`);
    });
  files.set(path, file);
  return file;
}

/** @param {string} tag @returns {Promise<void>} */
export async function loadLanguage(tag) {
  wanted = tag;
  // A folder that is added meanwhile has a call of its own, which ends after this one.
  const all = await Promise.all([...folders].map((folder) => fetchFile(`${folder}/${tag}`)));
  if (wanted !== tag) return;
  texts = Object.assign({}, ...all);
  language = tag;
  plurals = new Intl.PluralRules(tag);
}

/**
 * A module, once its own texts are there too. They follow every later change of language.
 * @template Module
 * @param {Promise<Module>} module
 * @param {...string} features Folders of locales/, or whole paths under client/.
 */
export async function withTexts(module, ...features) {
  for (const name of features) folders.add(name.includes('/') ? name : `locales/${name}`);
  return (await Promise.all([module, loadLanguage(wanted)]))[0];
}

/** @param {string} key */
export const has = (key) => key in texts;

/**
 * The text of `key` with its {placeholders} filled. With a `count`, the text of its plural form is taken
 * if there is one, such as `key.one` or `key.few`.
 * @param {string} key
 * @param {Record<string, string | number | undefined>} [values]
 */
export function t(key, values = {}) {
  const form = typeof values.count === 'number' && plurals.select(values.count);
  const text = (form && texts[`${key}.${form}`]) || texts[key] || key;
  return text.replace(/\{(\w+)\}/g, (_, name) => String(values[name] ?? ''));
}
