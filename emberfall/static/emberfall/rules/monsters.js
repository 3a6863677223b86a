/** The kinds of monster, and where each chooses to step, as in emberfall/engine/monsters.py. */

/** @import { At, Floor, Kind, Monster } from "./grid.js" */

import { around, distance, indexOf, monsterAt, tileAt, where } from "./grid.js";

/** @typedef {(tiles: string[], at: At) => At[]} Wishes The steps that it would take, best first. */

/** @type {Record<Kind, {symbol: string, wishes: Wishes, stamps?: boolean}>} */
export const HABITS = {
  brute: { symbol: "B", wishes: marchAround("#x") },
  shade: { symbol: "S", wishes: flee },
  troll: { symbol: "T", wishes: marchAround("#x"), stamps: true },
  hound: { symbol: "H", wishes: marchAround("#") },
};

/** @type {(floor: Floor, monster: Monster) => At | undefined} */
export const chooseStep = (floor, { kind, at }) =>
  HABITS[kind].wishes(floor.tiles, at).find((step) => !monsterAt(floor, step));

/**
 * @param {string} obstacles
 * @returns {Wishes}
 */
function marchAround(obstacles) {
  return (tiles, at) => {
    const ways = waysToVillages(tiles, obstacles);
    const way = (/** @type {At} */ from) => ways.get(indexOf(from)) ?? Infinity;
    const open = around(at).filter((step) => !obstacles.includes(tileAt(tiles, step)));
    const least = Math.min(...open.map(way));
    return open.filter((step) => way(step) === least && least < Infinity);
  };
}

/** @type {Wishes} */
function flee(tiles, at) {
  const flames = where(tiles, "Ff");
  const safety = (/** @type {At} */ from) =>
    Math.min(...flames.map((flame) => distance(from, flame)));
  const refuges = around(at).filter((step) => ".r*".includes(tileAt(tiles, step)));
  return refuges.filter((step) => safety(step) > safety(at));
}

/**
 * The steps from each tile to the nearest village, for the tiles that have a way.
 * @param {string[]} tiles
 * @param {string} obstacles
 */
function waysToVillages(tiles, obstacles) {
  const reached = where(tiles, "V");
  const ways = new Map(reached.map((village) => [indexOf(village), 0]));
  for (const at of reached) {
    for (const step of around(at)) {
      if (obstacles.includes(tileAt(tiles, step)) || ways.has(indexOf(step))) continue;
      ways.set(indexOf(step), (ways.get(indexOf(at)) ?? 0) + 1);
      reached.push(step);
    }
  }
  return ways;
}
