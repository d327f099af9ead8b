import { deviceEntry } from '../device/lazy.js';
import { chosenNotation, NOTATIONS } from '../games/codes/words.js';
import { LANGUAGES, language, loadLanguage, t } from '../i18n.js';
import { pushSwitch } from '../push/lazy.js';
import { renewPush } from '../push/start.js';
import { notify, prefer, state } from '../state/store.js';
import { chips, named, toggle } from './choices.js';
import { h } from './dom.js';
import { link } from './parts.js';

/** The language that was tapped last. An earlier one's files may come after its own. */
let tapped = '';

/** @param {string} tag */
async function switchLanguage(tag) {
  tapped = tag;
  try {
    await loadLanguage(tag);
    if (tapped !== tag) return;
    prefer({ language: tag });
    renewPush();
  } catch {
    if (tapped !== tag) return;
    // Or the next screen's texts would bring the language that failed.
    loadLanguage(language).catch(() => {});
    notify({ code: 'network' });
  }
}

export function settings() {
  const { theme, sound, vibration } = state.prefs;
  const notations = named('notation', Object.keys(NOTATIONS));
  const themes = named('theme', ['auto', 'light', 'dark']);
  return h(
    'div.stack',
    {},
    chips(t('settings.language'), Object.entries(LANGUAGES), language, switchLanguage),
    language !== 'en' && h('small.muted', {}, t('settings.model_made')),
    chips(t('notation.title'), notations, chosenNotation(), (notation) => prefer({ notation })),
    chips(t('settings.theme'), themes, theme, (theme) => prefer({ theme })),
    h(
      'fieldset',
      {},
      h('legend', {}, t('settings.alerts')),
      toggle(t('settings.sound'), sound, (sound) => prefer({ sound })),
      'vibrate' in navigator &&
        toggle(t('settings.vibration'), vibration, (vibration) => prefer({ vibration })),
      pushSwitch(),
    ),
    toggle(t('settings.clashes'), state.prefs.clashes, (clashes) => prefer({ clashes })),
    deviceEntry(),
    link('#privacy', 'button quiet', t('privacy.link')),
  );
}
