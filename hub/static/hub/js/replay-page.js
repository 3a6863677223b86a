/** Plays an attempt back, move by move, with a scrubber. */

/** @import { GameModule } from "./protocol.js" */

import { buttonById, byId, jsonById } from "./dom.js";
import { stopwatchTime } from "./format.js";

/** Long thinks are skipped, and a flurry is slowed until it can be followed. */
const [SHORTEST_MS, LONGEST_MS] = [120, 900];

/** @type {{script: string, view: any, frames: [number, any, number][]}} */
const { script, view, frames } = jsonById("replay");
/** @type {GameModule} */
const game = await import(script);
const redraw = game.watch(byId("replay-board"), view);
const scrubber = /** @type {HTMLInputElement} */ (byId("scrubber"));
const button = buttonById("replay-play");
const last = frames.length - 1;
let timer = 0;

/** @param {number} index */
function show(index) {
  const [elapsedMs = 0, glimpse, score = 0] = frames[index] ?? [];
  const move = interpolate(gettext("Move %(index)s of %(last)s"), { index, last }, true);
  const reading = [move, stopwatchTime(elapsedMs), ...(score ? [score.toLocaleString()] : [])];
  redraw(glimpse);
  scrubber.valueAsNumber = index;
  scrubber.ariaValueText = byId("replay-reading").textContent = reading.join(" · ");
}

function stop() {
  clearTimeout(timer);
  timer = 0;
  button.textContent = gettext("Play");
}

function playOn() {
  const index = scrubber.valueAsNumber;
  if (index >= last) return stop();
  const gap = (frames[index + 1]?.[0] ?? 0) - (frames[index]?.[0] ?? 0);
  timer = setTimeout(
    () => {
      show(index + 1);
      playOn();
    },
    Math.min(LONGEST_MS, Math.max(SHORTEST_MS, gap)),
  );
}

button.addEventListener("click", () => {
  if (timer) return stop();
  if (scrubber.valueAsNumber >= last) show(0);
  button.textContent = gettext("Pause");
  playOn();
});
scrubber.addEventListener("input", () => {
  stop();
  show(scrubber.valueAsNumber);
});

scrubber.max = String(last);
button.disabled = scrubber.disabled = false;
show(0);
