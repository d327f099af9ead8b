// The solver page: a board is typed or tapped in, and its solution is played step by step.

/** @import { Problem } from '../../net/protocol.js' */
import { t } from '../../i18n.js';
import { load, save } from '../../state/storage.js';
import { update } from '../../state/store.js';
import { h } from '../../views/dom.js';
import { button, card, form, heading, VERBATIM } from '../../views/parts.js';
import { problemText } from '../../views/words.js';
import { bringIntoSight, keepLines, playButtons, study } from '../solving.js';
import { picture } from './board.js';
import { help as lesson } from './help.js';
import { SIZES, sizePicker } from './menu.js';
import { replay } from './replay.js';
import { goal, numbersIn } from './rules.js';

const KEPT = 'slide solver';

let typed = load(KEPT, { text: '', size: 4, isSolved: false });
/** @type {{ waiting?: boolean, answer?: any, problem?: Problem }} */
let asked = {};

/** A guess for the picture, until the server has read the text. @param {string} text */
const tilesIn = (text) => numbersIn(text.normalize('NFKC').replace(/[_.*x]+/gi, ' 0 '));
/** @returns {number[]} */
const tilesSoFar = () => asked.answer?.board.tiles ?? tilesIn(typed.text);

/** The size of a board that lacks nothing, which is what the server would solve. @param {number[]} tiles */
const sizeOfWhole = (tiles) =>
  SIZES.find((size) => tiles.length === size * size && tiles.every((it) => it < tiles.length));

/** Typing chooses the size too: by a whole board, or by its first row. @param {string} text */
function type(text) {
  const [row, ...later] = text.normalize('NFKC').split(/[/;|⏎]/);
  const ofRow = SIZES.find((size) => later.length && size === tilesIn(row).length);
  edit({ text, size: sizeOfWhole(tilesIn(text)) ?? ofRow ?? typed.size });
}

/** The chosen size, unless what is typed needs a larger one. */
function sizeSoFar() {
  const tiles = tilesSoFar();
  /** @param {number} size */
  const fits = (size) => tiles.length <= size * size && tiles.every((tile) => tile < size * size);
  return SIZES.find((size) => size >= typed.size && fits(size)) ?? typed.size;
}

/** @param {Partial<typeof typed>} changes */
function edit(changes) {
  [typed, asked] = [{ ...typed, isSolved: false, ...changes }, {}];
  save(KEPT, typed);
  update();
}

async function solve() {
  edit({ isSolved: true });
  asked = { waiting: true };
  const request = asked;
  Object.assign(request, await study('slide', typed.text), { waiting: false });
  update();
}

function keypad() {
  const [tiles, size] = [tilesSoFar(), sizeSoFar()];
  /** @param {number} tile */
  const key = (tile) =>
    button(String(tile || t('slide.gap')), () => edit({ text: [...tiles, tile].join(' ') }), {
      class: tile ? 'key' : 'key word',
      disabled: tiles.includes(tile),
    });
  return h('div.keypad.rapid', { '--columns': size + 2 }, goal(size).tiles.map(key));
}

function entry() {
  const [tiles, size] = [tilesSoFar(), sizeSoFar()];
  const { waiting, answer, problem } = asked;
  const trouble = problem
    ? problemText(problem)
    : answer && t('error.invalid_rules.tiles_unsolvable');
  const input = h('input', {
    ...VERBATIM,
    id: 'entry',
    value: typed.text,
    placeholder: '1 2 3 / 0 5 6 / 4 7 8',
    'aria-label': t('slide.solver.board'),
    oninput: (event) => type(event.currentTarget.value),
    onpaste: keepLines,
  });
  return form(
    'card slide-entry',
    solve,
    sizePicker(size, (size) => edit(tiles.length > size * size ? { size, text: '' } : { size })),
    h(
      'div.slide-pair',
      {},
      picture({ size: sizeOfWhole(tiles) ?? size, tiles: tiles.slice(0, size * size) }),
    ),
    input,
    keypad(),
    h(
      'p.remark.refusal',
      { role: 'status' },
      trouble && h('span', { mounted: bringIntoSight }, trouble),
    ),
    h(
      'div.tools.rapid',
      {},
      button(t('slide.solver.clear'), () => edit({ text: '' }), { icon: 'close' }),
      button(t('slide.solver.erase'), () => edit({ text: tiles.slice(0, -1).join(' ') }), {
        icon: 'erase',
      }),
      h(
        'button.button.primary.send',
        { type: 'submit', 'aria-busy': Boolean(waiting) },
        t('slide.solver.solve'),
      ),
    ),
  );
}

/** @param {{ board: import('./rules.js').Board, moves: number[], optimal: boolean }} answer */
function solution({ board, moves, optimal }) {
  const [puzzle, count] = [board.tiles.join(' '), moves.length];
  return [
    count
      ? card(
          t(optimal ? 'slide.solver.shortest' : 'slide.solver.found', { count }),
          replay(board, moves),
        )
      : h('p.callout', {}, t('error.invalid_rules.tiles_in_order')),
    count > 0 && playButtons('slide', puzzle, 'slide.solver'),
    button(t('slide.solver.change'), () => edit({}), { icon: 'notes' }),
  ];
}

export const opened = () => void (typed.isSolved && !asked.answer && solve());

export const help = () => lesson({ size: sizeSoFar() }, { alone: true, hints: false });

export function draw() {
  const solved = asked.answer?.solvable;
  return h(
    'main.stack.narrow',
    { key: solved ? 'slide solution' : 'slide solver' },
    h('div.lead', {}, heading(t('slide.solver')), !solved && h('p', {}, t('slide.solver.intro'))),
    solved ? solution(asked.answer) : entry(),
  );
}
