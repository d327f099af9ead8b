// The second half of a double tap must not land on whatever the first half put under the finger.
// Whatever has the class `rapid`, such as a board, is one control that never changes. When it goes,
// as at the end of a game, the taps that were meant for it are dropped until the finger rests.

const DOUBLE_TAP_MS = 450;
const REST_MS = 900;

/**
 * `area` is where a rapid control was.
 * @type {{ x: number, y: number, control: Element, text: string | null, area?: DOMRect } | null}
 */
let tap = null;
let timer = 0;

/** @param {unknown} target */
const controlAt = (target) =>
  target instanceof Element
    ? (target.closest('.rapid') ?? target.closest('a, button, label, .scrim'))
    : null;

/** @param {Element} control */
const textOf = (control) => (control.matches('.rapid') ? '' : control.textContent);

/** @param {DOMRect} area @param {MouseEvent} event */
const isIn = ({ left, right, top, bottom }, { clientX: x, clientY: y }) =>
  x >= left && x <= right && y >= top && y <= bottom;

const { classList } = document.documentElement;

/** @param {MouseEvent} event */
function clicked(event) {
  // A click that a key or a script made has no count.
  if (!event.detail) return;
  if (!classList.contains('settling')) {
    const control = controlAt(event.target);
    const area = control?.matches('.rapid') ? control.getBoundingClientRect() : undefined;
    tap = control && { x: event.clientX, y: event.clientY, control, text: textOf(control), area };
  } else if (!tap?.area || !isIn(tap.area, event)) return;
  clearTimeout(timer);
  timer = setTimeout(settled, tap?.area ? REST_MS : DOUBLE_TAP_MS);
}

function settled() {
  tap = null;
  classList.remove('settling');
}

export const guardTaps = () => addEventListener('click', clicked, true);

/** After each redraw: takes no taps for a moment if what was just tapped is no longer there. */
export function settleTaps() {
  if (!tap) return;
  const control = controlAt(document.elementFromPoint(tap.x, tap.y));
  const isChanged = control !== tap.control || textOf(control) !== tap.text;
  if (tap.area ? !tap.control.isConnected : isChanged) classList.add('settling');
}
