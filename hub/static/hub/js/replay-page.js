/** Plays an attempt back, alone or beside another, with a scrubber, speeds and step keys. */

/** @import { GameModule } from "./protocol.js" */

import { buttonById, byId, jsonById, setText } from "./dom.js";
import { stopwatchTime } from "./format.js";
import { pageHost } from "./page-host.js";
import { offerReview } from "./replay/offer.js";
import { Playhead } from "./replay/playhead.js";

/** @typedef {[ms: number, glimpse: any, score: number][]} Frames From before the first move. */

/** @type {{script: string, view: any, frames: Frames, beside: Frames | null}} */
const { script, view, frames, beside } = jsonById("replay");
/** @type {GameModule} */
const game = await import(script);
const runs = beside ? [frames, beside] : [frames];
const figures = [...document.querySelectorAll(".replay-runs figure")];
const boards = figures.map((figure, run) => boardIn(figure, runs[run] ?? []));
const playhead = new Playhead(runs.map((run) => run.slice(1).map(([ms]) => ms)));
const scrubber = /** @type {HTMLInputElement} */ (byId("scrubber"));
const speed = /** @type {HTMLSelectElement} */ (byId("replay-speed"));
const back = buttonById("replay-back");
const play = buttonById("replay-play");
const forward = buttonById("replay-forward");
let animation = 0;

/**
 * @param {Element} figure
 * @param {Frames} run
 * @returns {(index: number) => string} Draws the run after so many moves, and describes that.
 */
function boardIn(figure, run) {
  const frame = /** @type {HTMLElement} */ (figure.querySelector("[data-board]"));
  const redraw = game.watch(frame, view);
  let drawn = -1;
  return (index) => {
    const [, glimpse, score] = run[index] ?? [];
    if (index !== drawn) redraw(glimpse);
    drawn = index;
    const counts = { index, last: run.length - 1 };
    const move = interpolate(gettext("Move %(index)s of %(last)s"), counts, true);
    const reading = score ? `${move} · ${score.toLocaleString()}` : move;
    setText(figure.querySelector("[data-reading]"), reading);
    return reading;
  };
}

function draw() {
  const [reading] = boards.map((show, run) => show(playhead.moves[run] ?? 0));
  const time = stopwatchTime(playhead.ms);
  setText(byId("replay-clock"), time);
  scrubber.valueAsNumber = playhead.index;
  if (!animation) scrubber.ariaValueText = `${reading} · ${time}`;
  back.ariaDisabled = String(playhead.index === 0);
  forward.ariaDisabled = String(playhead.isAtEnd);
}

function stop() {
  cancelAnimationFrame(animation);
  animation = 0;
  play.textContent = gettext("Play");
  draw();
}

/** @param {number} [since] */
function playOn(since) {
  animation = requestAnimationFrame((now) => {
    playhead.speed = Number(speed.value);
    // A hidden tab gets no frames, and should come back to where it was.
    playhead.advance(Math.min(now - (since ?? now), 250));
    if (playhead.isAtEnd) return stop();
    draw();
    playOn(now);
  });
}

function playOrPause() {
  if (animation) return stop();
  if (playhead.isAtEnd) playhead.go(0);
  play.textContent = gettext("Pause");
  playOn();
}

/** @param {number} index */
function go(index) {
  playhead.go(index);
  stop();
}

/** @param {number} ms */
function seek(ms) {
  playhead.seek(ms);
  stop();
  figures[0]?.scrollIntoView({ block: "nearest" });
}

/** @param {1 | -1} by */
function changeSpeed(by) {
  speed.selectedIndex = Math.max(0, Math.min(speed.selectedIndex + by, speed.length - 1));
}

/** @type {Record<string, () => void>} */
const KEYS = {
  arrowleft: () => go(playhead.index - 1),
  arrowright: () => go(playhead.index + 1),
  k: playOrPause,
  "-": () => changeSpeed(-1),
  "+": () => changeSpeed(1),
  "=": () => changeSpeed(1),
};

back.addEventListener("click", () => go(playhead.index - 1));
forward.addEventListener("click", () => go(playhead.index + 1));
play.addEventListener("click", playOrPause);
scrubber.addEventListener("input", () => go(scrubber.valueAsNumber));
document.addEventListener("keydown", (event) => {
  const act = KEYS[pageHost.keyName(event)];
  if (!act || event.defaultPrevented) return;
  event.preventDefault();
  act();
});

scrubber.max = String(playhead.last);
for (const control of [back, play, forward, scrubber]) control.disabled = false;
const linkedMs = /^#t=(\d+)$/.exec(location.hash)?.[1];
if (linkedMs) playhead.seek(Number(linkedMs));
draw();
offerReview(seek);
