/** Steps through each floor's par line: a turn's plan, then its BLAZE, and so on. */

/** @import { At, Floor, Wind } from "./rules/grid.js" */
/** @import { Run } from "./rules/run.js" */
/** @import { RunController } from "./run-controller.js" */

import { part } from "./elements.js";
import { playAll, practise } from "./rules/run.js";
import { figure, fill, WINDS } from "./words.js";

/**
 * @typedef {{wind: Wind, light: At[]}} Plan
 * @typedef {{floor: number, par: number, start: Floor, turns: Plan[]}} ParLine
 * @typedef {{run: Run, caption: string, blaze?: string}} Stop `blaze` is the move that led here.
 */

export class Walkthrough {
  #root;
  #controller;
  #choice;
  /** @type {Stop[][]} */
  #floors = [];
  #index = 0;

  /**
   * @param {HTMLElement} root
   * @param {RunController} controller
   */
  constructor(root, controller) {
    this.#root = root;
    this.#controller = controller;
    this.#choice = /** @type {HTMLSelectElement} */ (part(root, "line"));
    this.#choice.addEventListener("change", () => this.#go(0));
    part(root, "back").addEventListener("click", () => this.#step(-1));
    part(root, "forward").addEventListener("click", () => this.#step(1));
  }

  /** @param {ParLine[]} lines */
  open(lines) {
    this.#floors = lines.map(stopsOf);
    this.#choice.replaceChildren(
      ...lines.map(({ floor }) => new Option(fill(gettext("Floor %(floor)s"), { floor }))),
    );
    this.#controller.onIdle = () =>
      this.#controller.caption(this.#stops[this.#index]?.caption ?? "");
    part(this.#root, "walkthrough").hidden = false;
    this.#go(0);
    part(this.#root, "forward").focus({ preventScroll: true });
  }

  get #stops() {
    return this.#floors[this.#choice.selectedIndex] ?? [];
  }

  /** @param {1 | -1} by */
  #step(by) {
    const beyond = this.#floors[this.#choice.selectedIndex + by];
    if (this.#stops[this.#index + by]) {
      this.#go(this.#index + by);
    } else if (beyond) {
      this.#choice.selectedIndex += by;
      this.#go(by > 0 ? 0 : beyond.length - 1);
    }
  }

  /** @param {number} index */
  #go(index) {
    const stop = this.#stops[index];
    if (!stop) return;
    const isOnward = index === this.#index + 1 && stop.run.floor === this.#controller.run?.floor;
    this.#index = index;
    if (isOnward && stop.blaze) {
      this.#controller.perform(stop.blaze);
    } else {
      this.#controller.show(stop.run);
      this.#controller.skip();
    }
    part(this.#root, "narration").textContent = stop.caption;
    part(this.#root, "back").ariaDisabled = String(stop === this.#floors[0]?.[0]);
    part(this.#root, "forward").ariaDisabled = String(stop === this.#floors.at(-1)?.at(-1));
  }
}

/** @type {(line: ParLine) => Stop[]} */
export function stopsOf({ floor, par, start, turns }) {
  let run = { ...practise({ ...start, floor }), par };
  const opening = ngettext(
    "Par is %(par)s, in one turn.",
    "Par is %(par)s, in %(turns)s turns.",
    turns.length,
  );
  /** @type {Stop[]} */
  const stops = [{ run, caption: fill(opening, { par: figure(par), turns: turns.length }) }];
  for (const { wind, light } of turns) {
    const values = { turn: run.turn, turns: turns.length, lit: light.length };
    const plan = light.length
      ? ngettext(
          "Turn %(turn)s of %(turns)s: one torch.",
          "Turn %(turn)s of %(turns)s: %(lit)s torches.",
          light.length,
        )
      : gettext("Turn %(turn)s of %(turns)s: no torch.");
    run = playAll(run, [`wind ${wind}`, ...light.map((at) => `light ${at.join(" ")}`)]);
    stops.push({ run, caption: `${fill(plan, values)} ${WINDS[wind]}` });
    const blaze = `blaze ${run.turn}`;
    run = playAll(run, [blaze]);
    const after = run.bonus
      ? gettext("Cleared for %(score)s, with the bonus.")
      : gettext("After turn %(turn)s, the score is %(score)s.");
    stops.push({ run, blaze, caption: fill(after, { ...values, score: figure(run.score) }) });
  }
  return stops;
}
