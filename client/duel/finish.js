// A loser plays their puzzle out. The page answers, so nothing is scored.

/** @import { View } from '../net/protocol.js' */
import { takeDraft } from '../games/codes/draft.js';
import { entry, notesButton } from '../games/codes/entry.js';
import { guessRow, openRows, sheet } from '../games/codes/sheet.js';
import { rulesText } from '../games/codes/words.js';
import { t } from '../i18n.js';
import { score } from '../rules.js';
import { write } from '../state/pad.js';
import { go } from '../state/router.js';
import { state, update } from '../state/store.js';
import { h } from '../views/dom.js';
import { button, heading } from '../views/parts.js';
import { guessesOf, otherSeat } from './game.js';

/** @param {View} view A game that the reader lost. */
export function finish(view) {
  const { notes, unscored } = state.pad;
  const secret = otherSeat(view)?.secret ?? '';
  const since = unscored.map((code) => ({ code, ...score(code, secret) }));
  const clues = [...guessesOf(view, view.you), ...since];
  const reveal = () => {
    write({ revealed: true });
    update({ marking: false });
    go(`r/${view.room}`, true);
  };
  const submit = () => {
    const code = takeDraft(view.rules, clues);
    if (code) write({ unscored: [...unscored, code] });
    if (code === secret) reveal();
  };
  const rows = clues.map((clue) => guessRow(clue, notes));
  return h(
    'main.table',
    { key: 'finish' },
    h(
      'div.field-of-play',
      {},
      h('div.status', {}, heading(t('finish.title')), h('small', {}, t('finish.unscored'))),
      sheet(view.rules, [h('ol', { 'aria-live': 'polite' }, rows, openRows([], notes))]),
    ),
    entry(view.rules, {
      submit,
      label: t('entry.guess'),
      action: t(state.refusal?.code === 'guessed_before' ? 'action.guess_again' : 'action.guess'),
      ready: true,
      noted: true,
      tip: rulesText(view.rules),
      tools: [notesButton(), button(t('secret.show'), reveal, { icon: 'shown' })],
    }),
  );
}
