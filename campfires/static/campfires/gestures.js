/** What each gesture means, given what the player sees. */

/** @import { Shown } from "./meadow.js" */
/** @import { Position } from "./marks.js" */

import { ASH, FIRE } from "./marks.js";

/**
 * @param {Position} position
 * @param {boolean} autoAsh
 * @returns {Shown[]}
 */
export function shownMarks(position, autoAsh) {
  const ruledOut = new Set(autoAsh ? position.autoAsh : []);
  return position.marks.map((mark, square) => {
    if (mark === FIRE) return "fire";
    if (mark === ASH) return "ash";
    return ruledOut.has(square) ? "auto-ash" : "empty";
  });
}

/**
 * @param {Shown[]} shown
 * @param {number} square
 */
export function tapMove(shown, square) {
  const verbs = { empty: "ash", ash: "fire", "auto-ash": "fire", fire: "wipe" };
  return `${verbs[shown[square] ?? "empty"]} ${square}`;
}

/**
 * @param {Shown[]} shown
 * @param {number} square
 * @param {"ash" | "fire"} mark
 */
export function toggleMove(shown, square, mark) {
  return `${shown[square] === mark ? "wipe" : mark} ${square}`;
}

/**
 * A drag from the player's own ash wipes it; any other spreads it. Neither changes a fire.
 * @param {Shown[]} shown
 * @param {number[]} crossed
 * @returns {{verb: "ash" | "wipe", squares: number[]}}
 */
export function dragStroke(shown, crossed) {
  const start = shown[crossed[0] ?? 0];
  const verb = start === "ash" ? "wipe" : "ash";
  const changes = verb === "wipe" ? "ash" : "empty";
  const squares = start === "fire" ? [] : crossed.filter((square) => shown[square] === changes);
  return { verb, squares };
}
