// Code and styles that are fetched when first needed, which keeps the first page small.

/** @import { Child, Tree } from './dom.js' */
import { t } from '../i18n.js';
import { asset } from '../net/http.js';
import { state, update } from '../state/store.js';
import { h } from './dom.js';
import { button, dots, notice } from './parts.js';

/** @type {Map<string, Promise<unknown>>} */
const sheets = new Map();

/** @param {string} path */
function loadSheet(path) {
  const link = document.createElement('link');
  const href = asset(`${path}.css`);
  return new Promise((onload, onerror) => {
    document.head.append(Object.assign(link, { rel: 'stylesheet', href, onload, onerror }));
  });
}

/**
 * A module, once its style sheets are there too.
 * @template Module
 * @param {Promise<Module>} module
 * @param {...string} paths Under client/, without `.css`.
 */
export async function withStyles(module, ...paths) {
  for (const path of paths) if (!sheets.has(path)) sheets.set(path, loadSheet(path));
  return (await Promise.all([module, ...paths.map((path) => sheets.get(path))]))[0];
}

export const loading = () =>
  notice(t(state.route.room ? 'link.connecting' : 'link.loading'), dots());

/** A browser remembers a failed import until the page is loaded again. */
export const reload = () => button(t('action.retry'), () => location.reload());

/**
 * A view whose code is fetched when it is first drawn.
 * @template {unknown[]} Args
 * @param {() => Promise<(...args: Args) => Tree>} fetchView
 * @param {(title: string, child: Child) => Tree} [frame] Stands in until then: a whole screen.
 * @returns {(...args: Args) => Tree}
 */
export function lazy(fetchView, frame = notice) {
  /** @type {((...args: Args) => Tree) | undefined} */
  let view;
  return (...args) => {
    if (!view) {
      view = () => frame(t('link.loading'), dots());
      fetchView()
        .catch(() => () => frame(t('error.network'), reload()))
        .then((fetched) => {
          view = fetched;
          update();
        });
    }
    return view(...args);
  };
}

/**
 * The frame for a lazy view that is only part of a screen.
 * @param {string} title
 * @param {Child} child
 */
export const part = (title, child) => h('div.lead', {}, h('p.muted', {}, title), child);
