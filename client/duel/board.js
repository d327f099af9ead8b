// The screens of a game under way: choosing a secret, and guessing.

/** @import { View } from '../net/protocol.js' */
import { hintTip, stagedHintButton } from '../games/codes/coach/hint.js';
import { readDraft, setDraft, takeDraft } from '../games/codes/draft.js';
import { entry, notesButton } from '../games/codes/entry.js';
import { rulesText } from '../games/codes/words.js';
import { t } from '../i18n.js';
import { randomCode, score } from '../rules.js';
import { request, unawaited, waits } from '../state/outbox.js';
import { state } from '../state/store.js';
import { h } from '../views/dom.js';
import { button, heading, link, mascot } from '../views/parts.js';
import { countdown, secondsTo } from '../views/words.js';
import { absence, longWait, standInNews } from './away.js';
import { hold, mayHold, takeBack } from './early.js';
import * as game from './game.js';
import { nameOf, terms } from './names.js';
import { reactButton } from './reactions.js';
import { askHint } from './requests.js';
import { positionOf, sheet, toggleSecret } from './sheet.js';
import { statusText } from './status.js';

/**
 * Plays the draft: as the secret if none is set, and otherwise as a guess.
 * @param {View} view
 */
function submit(view) {
  const { room } = state;
  if (!room || waits('secret')) return;
  const isSecret = !game.mySeat(view)?.ready;
  // A guess can follow one that is still being sent, unless a person has to move between them.
  const isAlone = view.kind === 'solo' || game.otherSeat(view)?.bot;
  const mayGuess = room.pending.length ? isAlone : game.isMyTurn(view);
  const isHeld = !mayGuess && mayHold(view);
  const early = isSecret || mayGuess || isHeld ? undefined : { code: 'not_your_turn' };
  const sent = room.pending.map((code) => ({ code }));
  const code = takeDraft(view.rules, [...game.guessesOf(view, view.you), ...sent], early);
  if (code && isSecret) request({ type: 'secret', code });
  else if (code && isHeld) hold(view, code);
  else if (code) unawaited(room.guess?.(code));
}

function clock() {
  const { clockEnds } = state;
  if (clockEnds === null) return null;
  const props = { role: 'timer', class: secondsTo(clockEnds) <= 10 && 'urgent' };
  return h('span.clock', props, countdown(clockEnds));
}

/** @param {View} view */
export function secret(view) {
  const masked = state.prefs.hideSecret;
  const roll = () => setDraft(randomCode(view.rules));
  const hide = t(masked ? 'secret.show' : 'secret.hide');
  const name = nameOf(view, view.you === 0 ? 1 : 0);
  const early = view.phase === 'waiting';
  const about = h('p', {}, early ? t('secret.early') : t('secret.about', { name }));
  const back = early && link(`r/${view.room}`, 'button quiet', t('secret.later'));
  const title = heading(waits('resign') ? statusText(view) : t('secret.title'));
  return h(
    'main.table',
    { key: 'secret' },
    h('div.notice', {}, mascot(), title, about, terms(view), clock(), back),
    absence(view),
    entry(view.rules, {
      submit: () => submit(view),
      label: t('secret.yours'),
      action: t('secret.confirm'),
      ready: true,
      masked,
      tip: t(waits('secret') ? 'entry.sending' : 'secret.tip'),
      tools: [
        button(t('secret.roll'), roll, { icon: 'roll' }),
        button(hide, toggleSecret, { icon: masked ? 'hidden' : 'shown' }),
      ],
    }),
  );
}

/**
 * Help, for a player who has asked for it: the first answer that rules the draft out.
 * @param {View} view
 */
function clash(view) {
  const { code, problem } = readDraft(view.rules);
  if (!state.prefs.clashes || !game.allowsHints(view) || problem) return null;
  const clue = game.guessesOf(view, view.you).find((guess) => {
    const { a, b } = score(guess.code, code);
    return a !== guess.a || b !== guess.b;
  });
  return clue && h('mark', {}, t('entry.clash', { turn: clue.turn }));
}

/** @param {View} view */
function actionText(view) {
  if (state.refusal?.code === 'guessed_before') return t('action.guess_again');
  return t(mayHold(view) && !readDraft(view.rules).problem ? 'early.hold' : 'action.guess');
}

/** @param {View} view */
function guessEntry(view) {
  const isHeld = state.pad.heldFor > 0 && mayHold(view);
  const position = positionOf(view);
  const hint = stagedHintButton({ askHint }, position);
  return entry(view.rules, {
    submit: isHeld ? takeBack : () => submit(view),
    label: t('entry.guess'),
    action: isHeld ? t('early.back') : actionText(view),
    ready: game.isMyTurn(view),
    noted: true,
    tip: isHeld
      ? h('mark', {}, t('early.held'))
      : (clash(view) ?? hintTip(position) ?? rulesText(view.rules)),
    tools: [notesButton(), game.allowsHints(view) ? hint : !state.marking && reactButton(view)],
  });
}

/** @param {View} view */
export function board(view) {
  const watching = view.you === null;
  const hasNothingToGuess = game.facesPerson(view) && game.hasSolved(view, view.you);
  const turn = game.guessesOf(view, view.next).length + 1;
  const count = game.isFreeGuess(view)
    ? t('terms.free_guess', { turn, total: game.freeGuesses(view, view.next ?? 0) })
    : t('turn.number', { turn });
  const time = clock();
  const status = h(
    'div.status',
    { class: [game.isMyTurn(view) && 'mine', game.isLastChance(view) && 'last'] },
    heading(statusText(view)),
    time,
    view.next !== null && (!time || game.isFreeGuess(view)) && h('small', {}, count),
  );
  return h(
    'main.table',
    { key: 'board', class: watching && 'watching' },
    h('div.field-of-play', {}, status, sheet(view)),
    standInNews(view) ?? absence(view) ?? longWait(view),
    watching
      ? h('div.lead', {}, h('span.tag', {}, t('turn.watching')), terms(view))
      : hasNothingToGuess
        ? h('div.said', {}, reactButton(view))
        : guessEntry(view),
  );
}
