/**
 * Drives table.html: a run on its field, with gauges, controls and the forecast. A move
 * changes the run at once; the playback of a turn only trails behind, and any move cuts it short.
 */

/** @import { PageHost } from "hub/protocol.js" */
/** @import { Turn } from "./rules/blaze.js" */
/** @import { At } from "./rules/grid.js" */
/** @import { Run } from "./rules/run.js" */

import { wireControls, wireField } from "./controls.js";
import { part } from "./elements.js";
import { Field } from "./field.js";
import { drawGauges } from "./gauges.js";
import { moveSounds, playBack, soundsOnly } from "./playback.js";
import { blaze } from "./rules/blaze.js";
import { same } from "./rules/grid.js";
import { onFloor, play } from "./rules/run.js";
import * as words from "./words.js";

export const ANIMATE = "emberfall.animate";
const FORECAST = "emberfall.forecast";

export class RunController {
  /** @type {Run | null} */
  run = null;
  /** @type {Field | null} */
  field = null;
  /** Whether the player may move. */
  live = false;
  /** Whether a lesson hides the field, so that a move would be made blind. */
  isCovered = false;
  /** Resolves when no turn is playing out. */
  idle = Promise.resolve();
  /** @type {(move: string) => void} */
  onMove = () => {};
  /** Called whenever the field has come to show the run as it stands. @type {(run: Run) => void} */
  onIdle = () => {};
  #root;
  #host;
  #forecast;
  /** @type {AbortController | null} */
  #playback = null;
  /** The caption while there is no forecast to put in words. */
  #lastTurn = "";

  /**
   * @param {HTMLElement} root
   * @param {PageHost} host
   */
  constructor(root, host) {
    this.#root = root;
    this.#host = host;
    this.#forecast = /** @type {HTMLInputElement} */ (part(root, "forecast"));
    this.#forecast.checked = host.preference(FORECAST, true);
    this.#forecast.addEventListener("change", () => {
      host.remember(FORECAST, this.#forecast.checked);
      this.skip();
    });
    wireControls(root, host, {
      point: (wind) => wind === this.run?.wind || this.move(`wind ${wind}`),
      undo: () => this.move("undo"),
      blaze: () => this.move(`blaze ${this.run?.turn}`),
      skip: () => this.skip(),
      toggleForecast: () => this.#forecast.click(),
    });
  }

  /**
   * Shows a run. A turn that is playing out may carry on, if this run is where it leads.
   * @param {Run} run
   */
  show(run) {
    const follows = run.turn === this.run?.turn && run.floor === this.run.floor;
    this.run = run;
    if (!follows) this.#lastTurn = "";
    if (!this.field) {
      this.field = new Field(part(this.#root, "field"));
      wireField(this.field, (at) => this.#touch(at));
    }
    if (!follows || !this.#playback) this.skip();
  }

  clear() {
    this.run = this.field = null;
    this.live = false;
    this.skip();
    part(this.#root, "field").replaceChildren();
  }

  focus() {
    this.field?.cells.find((cell) => cell.tabIndex === 0)?.focus({ preventScroll: true });
  }

  /**
   * Makes the player's move, if it is legal.
   * @param {string} move
   */
  move(move) {
    if (!this.live || this.isCovered || !this.perform(move)) return false;
    this.onMove(move);
    return true;
  }

  /**
   * Shows a move, whoever makes it.
   * @param {string} move
   */
  perform(move) {
    const before = this.run;
    const after = before && play(before, move);
    if (!after) return false;
    const turn = move.startsWith("blaze") ? blaze(before) : null;
    this.run = after;
    if (turn) this.#playOut(before, turn);
    else this.skip();
    const notes = moveSounds(after)[move.split(" ")[0] ?? ""];
    if (notes) this.#host.sound(notes);
    const forecast = turn ? null : this.#predict(after);
    const told = words.describeMove(move, after, turn);
    this.#host.announce(forecast ? `${told} ${words.describeForecast(forecast)}` : told);
    return true;
  }

  /** Ends any playback, and draws the run as it stands. */
  skip() {
    this.#playback?.abort();
    this.#playback = null;
    if (document.activeElement === part(this.#root, "skip")) this.focus();
    this.#root.classList.remove("blazing");
    const { run } = this;
    if (!run) return;
    const forecast = this.#predict(run);
    this.#draw(run, forecast);
    this.caption(forecast ? words.describeForecast(forecast) : this.#lastTurn);
    this.onIdle(run);
  }

  /** @param {string} text */
  caption(text) {
    part(this.#root, "caption").textContent = text;
  }

  /** @param {Run} run */
  #predict(run) {
    return this.#forecast.checked && run.phase === "playing" ? blaze(run) : null;
  }

  /** @type {(run: Run, forecast: Turn | null) => void} */
  #draw(run, forecast) {
    this.field?.draw(run, forecast);
    drawGauges(this.#root, run);
    const isPlaying = this.live && this.run?.phase === "playing";
    // Not `disabled`, which would drop the keyboard's focus.
    part(this.#root, "undo").ariaDisabled = String(!isPlaying || !this.run?.undo);
    part(this.#root, "blaze").ariaDisabled = String(!isPlaying);
    this.field?.grid.setAttribute("aria-readonly", String(!isPlaying));
  }

  /** @type {(before: Run, turn: Turn) => void} */
  #playOut(before, turn) {
    const { field } = this;
    const { sound } = this.#host;
    this.#lastTurn = words.describeTurn(turn);
    const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (!field || isCalm || !this.#host.preference(ANIMATE, true)) {
      sound(soundsOnly(turn));
      return this.skip();
    }
    this.#playback?.abort();
    this.#playback = new AbortController();
    const { signal } = this.#playback;
    this.#root.classList.add("blazing");
    this.caption(this.#lastTurn);
    /** @type {Parameters<typeof playBack>[1]} */
    const stage = { field, sound, draw: (floor) => this.#draw(onFloor(before, floor), null) };
    this.idle = playBack(turn, stage, signal).then(() => {
      if (!signal.aborted) this.skip();
    });
  }

  /** @param {At} at */
  #touch(at) {
    const { run } = this;
    if (!this.live || run?.phase !== "playing") return this.skip();
    if (this.move(run.undo && same(run.undo, at) ? "undo" : `light ${at.join(" ")}`)) return;
    this.skip();
    const reason = words.describeRefusal(run, at);
    this.field?.flash(at, "ember-refused");
    this.caption(reason);
    this.#host.announce(reason);
  }
}
