/** Plays moves on a view, so that each can be shown before the server has answered. */

/** @import { At, Floor, Wind } from "./grid.js" */

import { blaze } from "./blaze.js";
import { monsterAt, paint, tileAt, where } from "./grid.js";

/**
 * @typedef {object} Progress
 * @property {"playing" | "cleared" | "waiting" | "won" | "lost"} phase
 * @property {number} turn
 * @property {number} stage
 * @property {number | null} floors
 * @property {number} score
 * @property {number} par
 * @property {number} nightfall_budget
 * @property {number} torch_budget
 * @property {At | null} undo
 * @property {boolean} hopeless
 * @property {"lanterns" | "nightfall" | "resignation" | null} lost_by
 *
 * @typedef {Floor & Progress} Run The game's view.
 */

/**
 * A run of one floor, for play that no server keeps.
 * @param {Floor} floor
 * @returns {Run}
 */
export function practise(floor) {
  return {
    phase: "playing",
    turn: 1,
    stage: 1,
    floors: 1,
    score: 0,
    par: 0,
    nightfall_budget: floor.nightfall,
    torch_budget: floor.torches,
    undo: null,
    hopeless: false,
    lost_by: null,
    ...floor,
  };
}

/**
 * @param {Run} run
 * @param {string} move
 * @returns {Run | null} Null if the server would refuse the move.
 */
export function play(run, move) {
  const [verb, first, second] = move.split(" ");
  if (run.phase === "won" || run.phase === "lost") return null;
  if (verb === "resign") {
    return { ...run, phase: "lost", lost_by: "resignation", undo: null, hopeless: false };
  }
  // Only the server knows the next floor.
  if (verb === "next") return run.phase === "cleared" ? { ...run, phase: "waiting" } : null;
  if (run.phase !== "playing") return null;
  if (verb === "wind") return { ...run, wind: /** @type {Wind} */ (first) };
  if (verb === "light") return light(run, [Number(first), Number(second)]);
  if (verb === "undo" && run.undo) {
    const tiles = paint(run.tiles, [run.undo], ".");
    return { ...run, tiles, torches: run.torches + 1, undo: null };
  }
  return move === `blaze ${run.turn}` ? resolve(run) : null;
}

/** @type {(run: Run, moves: string[]) => Run} */
export const playAll = (run, moves) => moves.reduce((so, move) => play(so, move) ?? so, run);

/**
 * The run as it stands at some moment of a turn.
 * @type {(run: Run, floor: Floor) => Run}
 */
export const onFloor = (run, floor) => ({
  ...run,
  ...floor,
  score: run.score - run.floor_score + floor.floor_score,
});

/** @type {(run: Run, at: At) => Run | null} */
function light(run, at) {
  if (!run.torches || tileAt(run.tiles, at) !== "." || monsterAt(run, at)) return null;
  return { ...run, tiles: paint(run.tiles, [at], "F"), torches: run.torches - 1, undo: at };
}

/** @type {(run: Run) => Run} */
function resolve(run) {
  const { floor, outcome } = blaze(run);
  return {
    ...onFloor(run, floor),
    phase: outcome === "cleared" && run.stage === run.floors ? "won" : outcome,
    turn: run.turn + 1,
    undo: null,
    hopeless: outcome === "playing" && !floor.torches && where(floor.tiles, "Ff").length === 0,
    lost_by: outcome !== "lost" ? null : floor.lanterns ? "nightfall" : "lanterns",
  };
}
