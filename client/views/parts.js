// Small pieces that many screens use.

/** @import { Child, Props } from './dom.js' */
/** @import { Icon } from './icons.js' */
import { t } from '../i18n.js';
import { address, asset } from '../net/http.js';
import { go } from '../state/router.js';
import { prefer, state } from '../state/store.js';
import { h } from './dom.js';
import { icon } from './icons.js';

/** @param {string} label @param {() => unknown} onclick @param {Props & { icon?: Icon }} [more] */
export function button(label, onclick, { icon: name, ...props } = {}) {
  return h('button.button', { type: 'button', onclick, ...props }, name && icon(name), label);
}

/** @param {Icon} name @param {string} label @param {Props['onclick']} onclick @param {Props} [more] */
export function iconButton(name, label, onclick, more) {
  const props = { type: 'button', 'aria-label': label, title: label, class: 'round', onclick };
  return h('button', { ...props, ...more }, icon(name));
}

/**
 * A link to another screen, which a plain click follows without loading the page again.
 * @param {string} path
 * @param {string} classes
 * @param {...Child} children
 */
export function link(path, classes, ...children) {
  /** @param {Event} event */
  const onclick = (event) => {
    if (event instanceof MouseEvent && (event.ctrlKey || event.metaKey || event.shiftKey)) return;
    event.preventDefault();
    go(path);
  };
  return h('a', { href: address(path), class: classes, onclick }, children);
}

/** @param {string} classes @param {() => unknown} submit @param {...Child} children */
export function form(classes, submit, ...children) {
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return h('form', { class: classes, onsubmit }, children);
}

/** Keeps a browser from correcting or remembering what is typed. */
export const VERBATIM = { autocomplete: 'off', autocorrect: 'off', spellcheck: 'false' };

/** @param {string} text */
export const heading = (text) => h('h1', { tabindex: -1 }, text);

/** @param {string} title @param {...Child} children */
export const card = (title, ...children) => h('section.card', {}, h('h2', {}, title), children);

/** @param {string} text */
export const spoken = (text) => h('span.spoken', {}, text);

export const mascot = () => h('img.mascot', { src: asset('icon.svg'), alt: '' });

export const dots = () => h('span.dots', {}, h('i', {}), h('i', {}), h('i', {}));

/**
 * A screen with one thing to say.
 * @param {string} title
 * @param {...Child} children
 */
export const notice = (title, ...children) =>
  h('main.notice', { key: title }, mascot(), heading(title), children);

/**
 * A code on large tiles.
 * @param {string} code
 * @param {(index: number) => string} [classOf]
 */
export function tiles(code, classOf) {
  const symbols = [...code];
  return h(
    'span.tiles',
    { key: code, role: 'img', 'aria-label': symbols.join(' '), '--length': symbols.length },
    symbols.map((symbol, i) =>
      h('span.tile', { class: classOf?.(i), '--i': i, 'data-symbol': symbol }, symbol),
    ),
  );
}

let typing = 0;

/** @param {() => void} [changed] Called once the typing has paused or ended. */
export function nameField(changed) {
  const input = h('input', {
    value: state.prefs.name,
    maxlength: 32,
    autocomplete: 'nickname',
    placeholder: t('name.optional'),
    onchange: changed,
    oninput(event) {
      prefer({ name: event.currentTarget.value });
      clearTimeout(typing);
      if (changed) typing = setTimeout(changed, 700);
    },
  });
  return h('label.field', {}, t('name.label'), input);
}
