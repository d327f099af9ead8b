// "Try again from here": a finished game played on from one row. The page answers, so nothing is scored.

/** @import { Clue, Rules } from '../../../net/protocol.js' */
import { t } from '../../../i18n.js';
import { score } from '../../../rules.js';
import { update } from '../../../state/store.js';
import { closeDialog, openDialog } from '../../../views/dialog.js';
import { h } from '../../../views/dom.js';
import { button } from '../../../views/parts.js';
import { countText } from '../../../views/words.js';
import { setDraft, takeDraft } from '../draft.js';
import { entry } from '../entry.js';
import { deductionOf } from './deduction.js';
import { clueList } from './steps.js';

/** @param {Rules} rules @param {Clue[]} earlier @param {string} secret */
export function tryAgain(rules, earlier, secret) {
  const clues = [...earlier];
  const submit = () => {
    const code = takeDraft(rules, clues);
    if (code) clues.push({ code, ...score(code, secret) });
    update();
  };
  const controls = () => {
    const { answer } = deductionOf(rules, clues);
    return entry(rules, {
      submit,
      label: t('entry.guess'),
      action: t('action.guess'),
      ready: true,
      tools: [],
      tip: answer && t('coach.left', { count: countText(answer.remaining, answer.exact) }),
    });
  };
  const ending = () =>
    h(
      'div.group',
      {},
      h('p.callout', { role: 'status' }, t('coach.cracked', { turn: clues.length })),
      h(
        'div.buttons',
        {},
        button(t('coach.once_more'), () => tryAgain(rules, earlier, secret)),
        button(t('action.close'), closeDialog, { class: 'primary' }),
      ),
    );
  setDraft('');
  update({ marking: false });
  openDialog('coach.again', () =>
    h(
      'div.group.lesson',
      {},
      h('p.muted', {}, t('coach.unscored')),
      clueList(clues),
      clues.some((clue) => clue.code === secret) ? ending() : controls(),
    ),
  );
}
