/** @import { Floor, Kind } from "./grid.js" */

import { paint, tileAt, where } from "./grid.js";
import { HABITS } from "./monsters.js";

const KINDS = new Map(Object.entries(HABITS).map(([kind, { symbol }]) => [symbol, kind]));

/**
 * Opens a floor from rows that have the monsters drawn in, as a game file's do.
 * @param {string[]} rows
 * @param {string} beneath The tile under each monster in reading order. By default, grass.
 * @returns {Floor}
 */
export function readFloor(rows, beneath = "") {
  const held = where(rows, [...KINDS.keys()].join(""));
  return {
    floor: 1,
    tiles: held.reduce((tiles, at, id) => paint(tiles, [at], beneath[id] ?? "."), rows),
    monsters: held.map((at, id) => ({
      id,
      kind: /** @type {Kind} */ (KINDS.get(tileAt(rows, at))),
      at,
    })),
    wind: "E",
    torches: held.length >= 5 ? 4 : 3,
    lanterns: 3,
    nightfall: 10 + 2 * held.length,
    floor_score: 0,
    bonus: null,
  };
}
