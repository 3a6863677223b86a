/** @import { GameModule } from "../../../../hub/static/hub/js/protocol.js" */

const SIZE = 5;

/** @type {GameModule["mount"]} */
export function mount(root, host) {
  const frame = /** @type {HTMLElement} */ (root.querySelector(".jars"));
  /** @type {(view: {asleep: number[], wraps: boolean}, unsaved: string[]) => void} */
  const show = (view, unsaved) => {
    const jars = draw(frame, view);
    for (const move of unsaved) tap(jars, Number(move.split(" ")[1]), view.wraps);
    for (const [index, jar] of jars.entries()) {
      jar.addEventListener("click", () => {
        tap(jars, index, view.wraps);
        host.play(`tap ${index}`);
      });
    }
  };
  return {
    show,
    reveal: (_events, view, unsaved) => show(view, unsaved),
    cover: () => frame.replaceChildren(),
    finish: (view) => void draw(frame, view),
  };
}

/** @type {GameModule["watch"]} */
export function watch(frame, view) {
  frame.className = "jars";
  frame.inert = true;
  draw(frame, view);
  return (glimpse) => void draw(frame, glimpse);
}

/**
 * @param {HTMLElement} frame
 * @param {{asleep: number[]}} view
 */
function draw(frame, { asleep }) {
  const jars = Array.from({ length: SIZE * SIZE }, (_, index) => {
    const jar = document.createElement("button");
    jar.ariaLabel = interpolate(gettext("Jar %(number)s"), { number: index + 1 }, true);
    jar.ariaPressed = String(!asleep.includes(index));
    return jar;
  });
  frame.replaceChildren(...jars);
  return jars;
}

/**
 * @param {HTMLElement[]} jars
 * @param {number} tapped
 * @param {boolean} wraps
 */
function tap(jars, tapped, wraps) {
  const gap = (/** @type {number} */ apart) => (wraps ? Math.min(apart, SIZE - apart) : apart);
  for (const [index, jar] of jars.entries()) {
    const rows = Math.abs(Math.floor(index / SIZE) - Math.floor(tapped / SIZE));
    const columns = Math.abs((index % SIZE) - (tapped % SIZE));
    if (gap(rows) + gap(columns) <= 1) jar.ariaPressed = String(jar.ariaPressed === "false");
  }
}
