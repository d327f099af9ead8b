/** @import { Rules } from '../../net/protocol.js' */

/**
 * Whether the server deals clue puzzles under these rules, which must have few enough codes.
 * @param {Rules} rules
 */
export function suitsPuzzles({ length, symbols, repeats, leading_zero }) {
  let codes = leading_zero ? symbols : symbols - 1;
  for (let place = 1; place < length; place++) codes *= repeats ? symbols : symbols - place;
  return codes > 1 && codes <= 65_536;
}
