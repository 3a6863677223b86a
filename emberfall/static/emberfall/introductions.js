/** The one-screen lessons that come up when a floor first has a piece. Their words are in pieces/. */

/** @import { PageHost } from "hub/protocol.js" */
/** @import { Run } from "./rules/run.js" */

import { drawDiagram } from "./diagrams.js";
import { part } from "./elements.js";

/** @type {(symbol: string) => (run: Run) => boolean} */
const hasGround = (symbol) => (run) => run.tiles.some((row) => row.includes(symbol));

/** @type {(kind: string) => (run: Run) => boolean} */
const hasMonster = (kind) => (run) => run.monsters.some((monster) => monster.kind === kind);

/** The least Nightfall that is usual from floor 7, where short nights begin. */
const USUAL_NIGHT = 24;

/** @type {Record<string, (run: Run) => boolean>} */
const PIECES = {
  brush: hasGround("*"),
  troll: hasMonster("troll"),
  water: hasGround("~"),
  hound: hasMonster("hound"),
  night: (run) => run.floor > 6 && run.nightfall_budget < USUAL_NIGHT,
};

export class Introductions {
  #root;
  #host;
  /** @type {Set<string>} */
  #met = new Set();

  /**
   * @param {HTMLElement} root
   * @param {PageHost} host
   */
  constructor(root, host) {
    this.#root = root;
    this.#host = host;
  }

  /**
   * Names the panel for a piece of this run's that the player has yet to meet, and draws it.
   * @param {Run} run
   */
  due(run) {
    const isNew = (/** @type {string} */ name) =>
      !this.#met.has(name) && !this.#host.preference(`emberfall.met.${name}`, false);
    const [name] = Object.entries(PIECES).find(([each, isIn]) => isIn(run) && isNew(each)) ?? [];
    const figure = name && part(part(this.#root, `panel="${name}"`), "rows");
    if (figure) drawDiagram(figure);
    return name ?? null;
  }

  /** @param {string} name */
  dismiss(name) {
    this.#met.add(name);
    this.#host.remember(`emberfall.met.${name}`, true);
  }
}
