/** Where a monster chooses to step, if anywhere. */

/** @import { At, Floor, Monster } from "./grid.js" */

import { around, distance, indexOf, monsterAt, tileAt, where } from "./grid.js";

/**
 * @param {Floor} floor
 * @param {Monster} monster
 * @returns {At | undefined}
 */
export function chooseStep(floor, { kind, at }) {
  const free = around(at).filter((step) => !monsterAt(floor, step));
  if (kind === "brute") {
    const ways = waysToVillages(floor.tiles);
    const way = (/** @type {At} */ from) => ways.get(indexOf(from)) ?? Infinity;
    return free.find((step) => isWalkable(floor.tiles, step) && way(step) < way(at));
  }
  const flames = where(floor.tiles, "Ff");
  const safety = (/** @type {At} */ from) =>
    Math.min(...flames.map((flame) => distance(from, flame)));
  return free.find((step) => ".r".includes(tileAt(floor.tiles, step)) && safety(step) > safety(at));
}

/** @type {(tiles: string[], at: At) => boolean} */
const isWalkable = (tiles, at) => !"#x".includes(tileAt(tiles, at));

/**
 * The steps from each tile to the nearest village, for the tiles that have a way.
 * @param {string[]} tiles
 */
function waysToVillages(tiles) {
  const reached = where(tiles, "V");
  const ways = new Map(reached.map((village) => [indexOf(village), 0]));
  for (const at of reached) {
    for (const step of around(at)) {
      if (!isWalkable(tiles, step) || ways.has(indexOf(step))) continue;
      ways.set(indexOf(step), (ways.get(indexOf(at)) ?? 0) + 1);
      reached.push(step);
    }
  }
  return ways;
}
