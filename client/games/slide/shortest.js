// The finish: the player's moves beside the shortest solution, which can be replayed.

/** @import { Race } from '../../net/protocol.js' */
import { t } from '../../i18n.js';
import { update } from '../../state/store.js';
import { h } from '../../views/dom.js';
import { card } from '../../views/parts.js';
import { figure, myLane } from '../parts.js';
import { study } from '../solving.js';
import { replay } from './replay.js';
import { boardOf, numbersIn } from './rules.js';

/** The best solution known of the latest puzzle, and the text that says how good it is. */
let best = { puzzle: '', moves: numbersIn(''), label: '' };

/**
 * The race's own solution was found in haste. It stands in until the solver has answered.
 * @param {Race} race
 */
function bestOf({ puzzle = '', solution = '' }) {
  if (best.puzzle === puzzle) return best;
  const found = { puzzle, moves: numbersIn(solution), label: 'slide.first_found' };
  best = found;
  study('slide', puzzle).then(({ answer }) => {
    if (!answer) return;
    if (answer.moves.length < found.moves.length) found.moves = answer.moves;
    found.label = answer.optimal ? 'slide.shortest' : 'slide.best_found';
    update();
  });
  return found;
}

/** @param {Race} race */
export const par = (race) => t('slide.moves', { count: bestOf(race).moves.length });

/** @param {Race} race */
export function panel(race) {
  const [{ moves, label }, mine] = [bestOf(race), myLane(race)];
  /** @param {string} term @param {number} count */
  const length = (term, count) => figure(term, t('slide.moves', { count }));
  return card(
    t('slide.solution'),
    h(
      'dl.figures',
      {},
      mine?.solved && length('player.you', mine.moves),
      length(label, moves.length),
    ),
    replay(boardOf(numbersIn(race.puzzle ?? '')), moves),
  );
}
