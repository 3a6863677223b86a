/** Tells taps from drags, for mouse, pen and finger alike. */

/** A finger that slips no further than this is still tapping, even across a square's edge. */
const SLIP_PX = 12;

/**
 * @typedef {object} PointerListener
 * @property {(square: number) => void} tap
 * @property {(squares: number[]) => void} drag Every square crossed so far, the first one first.
 * @property {() => void} drop
 *
 * @typedef {{x: number, y: number}} Point
 */

/**
 * @param {HTMLElement} grid
 * @param {number} size
 * @param {PointerListener} listener
 */
export function watchPointer(grid, size, listener) {
  /** @type {{id: number, start: Point, last: Point, squares: Set<number>} | null} */
  let press = null;

  /** @param {Point} point */
  function squareAt({ x, y }) {
    const box = grid.getBoundingClientRect();
    const column = Math.floor(((x - box.left) / box.width) * size);
    const row = Math.floor(((y - box.top) / box.height) * size);
    return row < 0 || row >= size || column < 0 || column >= size ? null : row * size + column;
  }

  /** @param {PointerEvent} event */
  function follow(event) {
    if (press?.id !== event.pointerId) return;
    const point = { x: event.clientX, y: event.clientY };
    if (press.squares.size === 1 && distance(press.start, point) <= SLIP_PX) return;
    // A fast drag reports few points, so walk the line between them.
    const { last } = press;
    const steps = Math.ceil(distance(last, point) / 4);
    for (let step = 1; step <= steps; step++) {
      const square = squareAt({
        x: last.x + ((point.x - last.x) * step) / steps,
        y: last.y + ((point.y - last.y) * step) / steps,
      });
      if (square !== null) press.squares.add(square);
    }
    press.last = point;
    if (press.squares.size > 1) listener.drag([...press.squares]);
  }

  /** @param {PointerEvent} event */
  function release(event) {
    if (press?.id !== event.pointerId) return;
    const lifted = event.type === "pointerup";
    if (lifted) follow(event);
    const [first, second] = press.squares;
    press = null;
    if (second !== undefined) listener.drop();
    else if (lifted && first !== undefined) listener.tap(first);
  }

  grid.addEventListener("pointerdown", (event) => {
    const start = { x: event.clientX, y: event.clientY };
    const square = squareAt(start);
    if (event.button !== 0 || square === null) return;
    // A second thumb often lands before the first has lifted: count the first as done.
    if (press) release(new PointerEvent("pointerup", asEvent(press.id, press.last)));
    press = { id: event.pointerId, start, last: start, squares: new Set([square]) };
    grid.setPointerCapture(event.pointerId);
  });
  grid.addEventListener("pointermove", follow);
  grid.addEventListener("pointerup", release);
  grid.addEventListener("pointercancel", release);
  grid.addEventListener("contextmenu", (event) => event.preventDefault());
  // Screen readers and voice control click without a pointer.
  grid.addEventListener("click", ({ detail, target }) => {
    const square = [...grid.querySelectorAll("[role=gridcell]")].indexOf(
      /** @type {Element} */ (target),
    );
    if (detail === 0 && square >= 0) listener.tap(square);
  });
}

/**
 * @param {number} pointerId
 * @param {Point} point
 */
function asEvent(pointerId, { x, y }) {
  return { pointerId, clientX: x, clientY: y };
}

/**
 * @param {Point} a
 * @param {Point} b
 */
function distance(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
