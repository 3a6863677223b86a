/** The lesson: a few small floors with the real controls. lesson.html holds the scenes and words. */

/** @import { PageHost } from "hub/protocol.js" */
/** @import { At } from "./rules/grid.js" */
/** @import { Run } from "./rules/run.js" */

import { part, parts, sceneOf } from "./elements.js";
import { showPanel } from "./panels.js";
import { indexOf, tileAt } from "./rules/grid.js";
import { playAll, practise } from "./rules/run.js";
import { RunController } from "./run-controller.js";

/** @type {(root: HTMLElement, host: PageHost) => void} */
export function open(root, host) {
  // The lesson's words point at the forecast, so it is on whatever the player prefers in play.
  new Lesson(root, { ...host, preference: (_key, fallback) => fallback, remember() {} }).begin(0);
}

class Lesson {
  #root;
  #controller;
  #scenes;
  #index = 0;

  /**
   * @param {HTMLElement} root
   * @param {PageHost} host
   */
  constructor(root, host) {
    this.#root = root;
    this.#scenes = parts(root, "rows");
    this.#controller = new RunController(part(root, "table"), host);
    this.#controller.onIdle = (run) => this.#checkOutcome(run);
    for (const button of parts(root, "again")) {
      button.addEventListener("click", () => this.begin(this.#index));
    }
    part(root, "next").addEventListener("click", () => this.begin(this.#index + 1));
  }

  /** @param {number} index */
  begin(index) {
    const scene = this.#scenes[index];
    if (!scene) return;
    this.#index = index;
    for (const each of this.#scenes) each.hidden = each !== scene;
    const isLast = scene === this.#scenes.at(-1);
    part(this.#root, "next").hidden = isLast;
    part(this.#root, "graduate").hidden = !isLast;
    part(this.#root, "moral").textContent = part(scene, "learned").textContent;
    const hadFocus = this.#root.contains(document.activeElement);
    this.#controller.clear();
    this.#controller.live = true;
    this.#controller.show(practise(sceneOf(scene)));
    if (hadFocus) this.#controller.focus();
  }

  /** @param {Run} run */
  #checkOutcome(run) {
    const hasFailed = run.phase === "lost" || run.hopeless || run.lanterns < 3;
    const panel = hasFailed ? "failed" : run.phase === "won" ? "passed" : null;
    if (panel) this.#controller.live = false;
    showPanel(this.#root, panel, () => this.#controller.focus());
    this.#suggest(run);
  }

  /** Shows the scene's words for this turn, and rings the tiles that they mean. @param {Run} run */
  #suggest(run) {
    const scene = /** @type {HTMLElement} */ (this.#scenes[this.#index]);
    const prompts = parts(scene, "turn");
    // The words describe one line of play, and would be false on any other.
    const isAstray = prompts.length > 0 && !isOnCourse(run, scene);
    part(this.#root, "astray").hidden = !isAstray;
    const prompt = isAstray ? undefined : prompts[run.turn - 1];
    for (const each of prompts) each.hidden = isAstray || each !== (prompt ?? prompts.at(-1));
    const open = ringsOf(prompt)
      .filter((at) => run.torches && tileAt(run.tiles, at) === ".")
      .map(indexOf);
    this.#controller.field?.cells.forEach((cell, index) => {
      const isRinged = cell.classList.toggle("suggested", open.includes(index));
      if (isRinged) cell.ariaLabel += ` ${gettext("(ringed)")}`;
    });
  }
}

/** @type {(prompt: HTMLElement | undefined) => At[]} */
const ringsOf = (prompt) => JSON.parse(prompt?.dataset.turn ?? "[]");

/**
 * Whether this turn began as it would have for a player who did all that the scene asked.
 * @type {(run: Run, scene: HTMLElement) => boolean}
 */
function isOnCourse(run, scene) {
  const prompts = parts(scene, "turn");
  let taught = practise(sceneOf(scene));
  for (let turn = 1; turn < run.turn; turn++) {
    const prompt = prompts[turn - 1];
    const lights = ringsOf(prompt).map((at) => `light ${at.join(" ")}`);
    const wind = prompt?.dataset.wind ? [`wind ${prompt.dataset.wind}`] : [];
    taught = playAll(taught, [...wind, ...lights, `blaze ${turn}`]);
  }
  const wanted = taught.tiles.join("");
  const isSameGround = [...run.tiles.join("")].every(
    (tile, index) => tile === wanted[index] || (tile === "F" && wanted[index] === "."),
  );
  return isSameGround && JSON.stringify(run.monsters) === JSON.stringify(taught.monsters);
}
