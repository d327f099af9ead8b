// Typing a code, and taking notes on symbols.

/** @import { Problem, Rules } from '../../net/protocol.js' */
import { alphabet, readCode } from '../../rules.js';
import { write } from '../../state/pad.js';
import { state, update } from '../../state/store.js';
import { fold, significant } from '../../typing.js';

/** Stands in a draft for a place that is empty, before one that is not. */
export const GAP = '_';

/** @param {string} draft */
export function setDraft(draft) {
  write({ draft, heldFor: 0 });
  update({ refusal: null, slot: null });
}

/** As `readCode`, for a draft that may have gaps. @param {Rules} rules */
export function readDraft(rules) {
  const symbols = significant(state.pad.draft).map(fold);
  if (!symbols.includes(GAP)) return readCode(state.pad.draft, rules);
  const filled = symbols.flatMap((symbol, place) => (symbol === GAP ? [] : [place]));
  const leading_zero = rules.leading_zero || symbols[0] === GAP;
  const typed = filled.map((place) => symbols[place]).join('');
  const { at, problem } = readCode(typed, { ...rules, leading_zero });
  return {
    code: symbols.join(''),
    at: at === undefined ? at : filled[at],
    problem: problem ?? { code: 'invalid_code', reason: 'wrong_length' },
  };
}

/** The place of the next symbol: the chosen one, or else the first that is empty. */
export const nextSlot = () => state.slot ?? [...state.pad.draft, GAP].indexOf(GAP);

/** @param {number} place @param {string} symbol */
function put(place, symbol) {
  const symbols = [...state.pad.draft];
  while (symbols.length < place) symbols.push(GAP);
  symbols[place] = symbol;
  while (symbols[symbols.length - 1] === GAP) symbols.pop();
  setDraft(symbols.join(''));
}

/**
 * Takes the text of the entry field. While marking, what was added to it goes to the notes.
 * @param {Rules} rules
 * @param {string} text
 */
export function type(rules, text) {
  const { draft } = state.pad;
  const typed = significant(text).join('');
  const isAdded = typed.startsWith(draft);
  const added = [...(isAdded ? typed.slice(draft.length) : typed)].map(fold);
  const hasGaps = state.slot !== null || draft.includes(GAP);
  if (state.marking) added.filter((symbol) => alphabet(rules).includes(symbol)).forEach(mark);
  else if (hasGaps && isAdded) for (const symbol of added) press(rules, symbol);
  else if (hasGaps && typed === draft.slice(0, -1)) erase();
  else setDraft(typed);
  update();
}

/** @param {Rules} rules @param {string} symbol */
export function press(rules, symbol) {
  if (state.marking) mark(symbol);
  else if (nextSlot() < rules.length) put(nextSlot(), symbol);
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
  const { code, problem } = readDraft(rules);
  const warned = state.refusal?.code === 'guessed_before';
  const repeated = !warned && earlier.some((guess) => guess.code === code);
  const refusal = problem ?? obstacle ?? (repeated ? { code: 'guessed_before' } : null);
  update({ refusal });
  if (refusal) return null;
  setDraft('');
  return code;
}

/** Takes back the chosen symbol, or else the last one or, while marking, the last mark. */
export function erase() {
  const symbols = [...state.pad.draft];
  const isFilled = (symbols[state.slot ?? -1] ?? GAP) !== GAP;
  if (!state.marking) return put(isFilled ? nextSlot() : Math.max(0, symbols.length - 1), GAP);
  const [notes, ...earlierNotes] = state.earlierNotes;
  if (notes) write({ notes });
  update({ earlierNotes });
}

/**
 * Steps a symbol's note from none to crossed out to circled.
 * @param {string} symbol Or a `placeKey`.
 */
export function mark(symbol) {
  const { notes } = state.pad;
  const next = /** @type {const} */ ({ none: 'out', out: 'in', in: undefined });
  update({ earlierNotes: [notes, ...state.earlierNotes] });
  write({ notes: { ...notes, [symbol]: next[notes[symbol] ?? 'none'] } });
}
