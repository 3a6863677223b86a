/** @import { Floor, Wind } from "./rules/grid.js" */

import { readFloor } from "./rules/grid.js";

/**
 * The floor that a template sets out in `data-rows`, and optionally `data-wind` and `data-stock`,
 * the number of torches.
 * @param {HTMLElement} element
 * @returns {Floor}
 */
export function sceneOf({ dataset: { rows = "", wind = "E", stock } }) {
  const floor = readFloor(rows.trim().split(/\s+/));
  return { ...floor, wind: /** @type {Wind} */ (wind), torches: Number(stock ?? floor.torches) };
}
