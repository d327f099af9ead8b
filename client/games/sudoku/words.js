// Steps and clashes in the reader's language. src/terminal/games/sudoku.rs is its twin.

/** @import { Clash, House, Step } from './cells.js' */
import { t } from '../../i18n.js';
import { holds, nameOf, PEERS } from './cells.js';

/** @type {[RegExp, string][]} Techniques that share a reason. */
const FAMILIES = [
  [/^naked_(pair|triple|quad)/, 'naked_set'],
  [/^hidden_(pair|triple|quad)/, 'hidden_set'],
  [/pointing|claiming/, 'locked'],
  [/^x_wing|fish/, 'fish'],
  [/skyscraper|kite|empty_rectangle/, 'links'],
  [/chain/, 'chain'],
];

/** @param {unknown[]} items */
const list = (items) => items.join(t('sudoku.comma'));

/** @param {House} house */
export function houseText(house) {
  const [[kind, number]] = Object.entries(house);
  return t(`sudoku.${kind}`, { number });
}

/** @param {string} technique */
export const techniqueText = (technique) => t(`sudoku.technique.${technique}`);

/** @param {Clash} clash */
export const clashText = ({ digit, house, cells }) =>
  t('sudoku.clash', { digit, house: houseText(house), cells: list(cells.map(nameOf)) });

/** What the step rules out tells which of three kinds of rectangle it is. @param {Step} step */
function rectangleText({ marks, removes }) {
  const pair = [...new Set(marks.map(({ digit }) => digit))];
  const [{ digit }, cells] = [removes[0], [...new Set(removes.map(({ cell }) => nameOf(cell)))]];
  const kind = !pair.includes(digit) ? 'extra' : cells.length === 1 ? 'corner' : 'bound';
  const other = pair.find((it) => it !== digit);
  return t(`sudoku.rectangle.${kind}`, { digit, other, cells: list(cells) });
}

/**
 * Two links whose ends may be several cells. The marks run from one outer end over the two inner
 * ones, which see each other, to the other outer end, so only the borders between them are sought.
 * @param {Step} step
 */
function groupedText({ houses: [house, other], digits: [digit], marks, removes }) {
  const cells = marks.map(({ cell }) => cell);
  /** @param {number[]} some @param {number[]} others */
  const see = (some, others) =>
    some.every((cell) => others.every((it) => PEERS[cell].includes(it)));
  const borders = [...cells.keys()].slice(1);
  const ways = borders.flatMap((i) =>
    borders.flatMap((j) =>
      borders.map((k) => [cells.slice(0, i), cells.slice(i, j), cells.slice(j, k), cells.slice(k)]),
    ),
  );
  const targets = removes.map(({ cell }) => cell);
  const [a, b, c, d] = /** @type {number[][]} */ (
    ways.find(
      ([a, b, c, d]) =>
        b.length &&
        c.length &&
        [...a, ...b].every((cell) => holds(house, cell)) &&
        [...c, ...d].every((cell) => holds(other, cell)) &&
        see(b, c) &&
        see([...a, ...d], targets),
    )
  ).map((end) => end.map(nameOf).join('/'));
  const houses = { house: houseText(house), other: houseText(other) };
  return t('sudoku.reason.grouped', { ...houses, digit, a, b, c, d });
}

/** @param {Step} step */
function reasonText(step) {
  const { technique, houses, digits, cells, marks } = step;
  const isNet = technique === 'forcing_net';
  const family = FAMILIES.find(([members]) => members.test(technique))?.[1] ?? technique;
  if (family === 'links' && marks.length > 4) return groupedText(step);
  const [names, half] = [cells.map(nameOf), Math.ceil(houses.length / 2)];
  const links = marks.map(
    ({ cell, digit }, i) => nameOf(cell) + (isNet || i % 2 ? '=' : '≠') + digit,
  );
  const reason = t(`sudoku.reason.${family}${isNet && !cells.length ? '.house' : ''}`, {
    digit: digits[digits.length - 1],
    digits: list([...digits].sort()),
    cell: names[0],
    cells: list(names),
    tips: list(names.slice(1)),
    house: list(houses.slice(0, half).map(houseText)),
    other: list(houses.slice(half).map(houseText)),
    chain: links.join(' → '),
  });
  return family === 'unique_rectangle' ? `${reason} ${rectangleText(step)}` : reason;
}

/** @param {Step} step */
export const stepText = (step) =>
  t(step.removes.length ? 'sudoku.step.removes' : 'sudoku.step', {
    technique: techniqueText(step.technique),
    reason: reasonText(step),
    removes: list(step.removes.map(({ cell, digit }) => `${nameOf(cell)}=${digit}`)),
  });
