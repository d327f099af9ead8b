// Typing a code, and taking notes on symbols.

/** @import { Problem, Rules } from '../../net/protocol.js' */
import { alphabet, readCode } from '../../rules.js';
import { write } from '../../state/pad.js';
import { state, update } from '../../state/store.js';
import { fold, significant } from '../../typing.js';

/** @param {string} draft */
export function setDraft(draft) {
  write({ draft });
  update({ refusal: null });
}

/**
 * Takes the text of the entry field. While marking, what was added to it goes to the notes.
 * @param {Rules} rules
 * @param {string} text
 */
export function type(rules, text) {
  const { draft } = state.pad;
  const typed = significant(text).join('');
  if (!state.marking) return setDraft(typed);
  const added = [...(typed.startsWith(draft) ? typed.slice(draft.length) : typed)].map(fold);
  for (const symbol of added) if (alphabet(rules).includes(symbol)) mark(symbol);
  update();
}

/** @param {Rules} rules @param {string} symbol */
export function press(rules, symbol) {
  const { draft } = state.pad;
  if (state.marking) mark(symbol);
  else if ([...draft].length < rules.length) setDraft(draft + symbol);
}

/**
 * Empties the draft and gives its code, or else says why not. A repeat goes only after a warning.
 * @param {Rules} rules
 * @param {{ code: string }[]} earlier
 * @param {Problem} [obstacle] Why no code can be played now.
 */
export function takeDraft(rules, earlier, obstacle) {
  const { draft } = state.pad;
  // With nothing typed, this is the second half of a double tap.
  if (!draft) return null;
  const { code, problem } = readCode(draft, rules);
  const warned = state.refusal?.code === 'guessed_before';
  const repeated = !warned && earlier.some((guess) => guess.code === code);
  const refusal = problem ?? obstacle ?? (repeated ? { code: 'guessed_before' } : null);
  update({ refusal });
  if (refusal) return null;
  write({ draft: '' });
  return code;
}

/** Takes back the last symbol or, while marking, the last mark. */
export function erase() {
  if (!state.marking) return setDraft([...state.pad.draft].slice(0, -1).join(''));
  const [notes, ...earlierNotes] = state.earlierNotes;
  if (notes) write({ notes });
  update({ earlierNotes });
}

/**
 * Steps a symbol's note from none to crossed out to circled.
 * @param {string} symbol
 */
export function mark(symbol) {
  const { notes } = state.pad;
  const next = /** @type {const} */ ({ none: 'out', out: 'in', in: undefined });
  update({ earlierNotes: [notes, ...state.earlierNotes] });
  write({ notes: { ...notes, [symbol]: next[notes[symbol] ?? 'none'] } });
}
