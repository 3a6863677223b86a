/** The field and its turns in words, for the caption and for screen readers. */

/** @import { Turn } from "./rules/blaze.js" */
/** @import { At, Floor, Wind } from "./rules/grid.js" */
/** @import { Run } from "./rules/run.js" */

import { eventsOf } from "./rules/blaze.js";
import { monsterAt, same, tileAt } from "./rules/grid.js";

/** @type {Record<string, string>} */
const NAMES = {
  ".": gettext("grass"),
  "#": gettext("stone"),
  V: gettext("village"),
  r: gettext("ruin"),
  "*": gettext("brush"),
  "~": gettext("water"),
  F: gettext("fresh flame"),
  f: gettext("dying flame"),
  x: gettext("ash"),
  brute: gettext("brute"),
  shade: gettext("shade"),
  troll: gettext("troll"),
  hound: gettext("hound"),
};

/** @type {Record<string, string>} */
export const WINDS = {
  N: gettext("The wind blows north."),
  E: gettext("The wind blows east."),
  S: gettext("The wind blows south."),
  W: gettext("The wind blows west."),
};

/** @type {Record<string, string>} */
const STEPS = {
  N: gettext("Will step north."),
  E: gettext("Will step east."),
  S: gettext("Will step south."),
  W: gettext("Will step west."),
};

/** @type {Record<string, string>} */
const UNLIGHTABLE = {
  "#": gettext("A torch lights only grass, not stone."),
  V: gettext("A torch lights only grass, not a village."),
  r: gettext("A torch lights only grass, not a ruin."),
  "*": gettext("A torch lights only grass. Blow fire into the brush."),
  "~": gettext("A torch lights only grass, not water."),
  F: gettext("A torch lights only grass, not a fresh flame."),
  f: gettext("A torch lights only grass, not a dying flame."),
  x: gettext("A torch lights only grass, not ash."),
};

/** @type {(format: string, values: Record<string, string | number>) => string} */
export const fill = (format, values) => interpolate(format, values, true);

/** @type {(points: number) => string} */
export const figure = (points) => points.toLocaleString(document.documentElement.lang);

/** @type {(key: string) => string} */
const nameOf = (key) => NAMES[key] ?? key;

/** @type {(...sentences: (string | false | 0)[]) => string} */
const join = (...sentences) => sentences.filter(Boolean).join(" ");

/** @type {(at: At) => string} */
const position = ([row, column]) =>
  fill(gettext("Row %(row)s, column %(column)s"), { row: row + 1, column: column + 1 });

/** @type {(floor: Floor, at: At) => string} */
export function describeTile(floor, at) {
  const monster = monsterAt(floor, at);
  const contents = [tileAt(floor.tiles, at), ...(monster ? [monster.kind] : [])];
  return [position(at), ...contents.map(nameOf)].join(", ");
}

/** @type {(turn: Turn) => string} */
export function describeForecast(turn) {
  const { kills, points, villages } = tally(turn);
  const burn = ngettext(
    "%(kills)s monster will burn for %(points)s.",
    "%(kills)s monsters will burn for %(points)s.",
    kills,
  );
  const fall = ngettext("A village will fall!", "%(villages)s villages will fall!", villages);
  return join(
    kills ? fill(burn, { kills, points }) : !villages && gettext("No monster will burn."),
    villages && fill(fall, { villages }),
    eventsOf(turn, "stamp").length && gettext("A flame will be stamped out."),
    turn.outcome === "cleared" && gettext("That clears the floor."),
    turn.outcome === "lost" && gettext("That ends the run."),
  );
}

/** @type {(turn: Turn) => string} */
export function describeTurn(turn) {
  const { kills, points, villages } = tally(turn);
  const burned = ngettext(
    "%(kills)s monster burned for %(points)s.",
    "%(kills)s monsters burned for %(points)s.",
    kills,
  );
  const fell = ngettext("A village fell.", "%(villages)s villages fell.", villages);
  return join(
    kills ? fill(burned, { kills, points }) : gettext("No monster burned."),
    villages && fill(fell, { villages }),
    eventsOf(turn, "stamp").length && gettext("A flame was stamped out."),
  );
}

/**
 * What a move did, and what follows from it.
 * @param {string} move
 * @param {Run} run After the move.
 * @param {Turn | null} turn The turn, if the move was a BLAZE.
 */
export function describeMove(move, run, turn) {
  const left = fill(gettext("Torches left: %(torches)s."), { torches: run.torches });
  if (turn) return join(describeTurn(turn), describeRun(run));
  if (move === "undo") return join(gettext("Torch taken back."), left);
  if (move.startsWith("wind")) return WINDS[run.wind] ?? "";
  if (move.startsWith("light") && run.undo) return join(`${describeTile(run, run.undo)}.`, left);
  return describeRun(run);
}

/** @type {(run: Run) => string} */
export function describeRun(run) {
  const { floor, lanterns, nightfall } = run;
  const values = { floor, lanterns, nightfall, score: figure(run.score) };
  if (run.phase === "waiting") return "";
  if (run.phase === "lost")
    return join(describeLoss(run), fill(gettext("Score %(score)s."), values));
  if (run.bonus) return fill(gettext("Floor %(floor)s cleared. Score %(score)s."), values);
  const state = gettext(
    "Floor %(floor)s. Monsters %(monsters)s, lanterns %(lanterns)s, Nightfall %(nightfall)s.",
  );
  return join(
    fill(state, { ...values, monsters: run.monsters.length }),
    run.hopeless && gettext("This floor cannot be won."),
  );
}

/** @type {(run: Run) => string} */
export function describeLoss({ lost_by }) {
  if (lost_by === "lanterns") return gettext("The last lantern has gone out.");
  return lost_by === "nightfall" ? gettext("Night has fallen.") : gettext("You ended the run.");
}

/**
 * Why a torch cannot light a tile.
 * @type {(run: Run, at: At) => string}
 */
export function describeRefusal(run, at) {
  if (!run.torches) return gettext("You have no torch left.");
  if (monsterAt(run, at)) return gettext("A monster stands there. Light the grass beside it.");
  return UNLIGHTABLE[tileAt(run.tiles, at)] ?? "";
}

/** @type {(turn: Turn, floor: Floor, at: At) => string} */
export function describeFate(turn, floor, at) {
  const id = monsterAt(floor, at)?.id;
  const fates = turn.frames.map(({ event }) => {
    if (event.type === "spread") {
      return (
        event.fresh.some((/** @type {At} */ to) => same(to, at)) && gettext("Will catch fire.")
      );
    }
    if (event.type.startsWith("village")) return same(event.at, at) && gettext("Will fall.");
    if (event.type === "stamp") return same(event.at, at) && gettext("Will be stamped out.");
    if (id === undefined || event.id !== id) return "";
    if (event.type === "kill") return gettext("Will burn.");
    return STEPS[heading(event.at, event.to)] ?? "";
  });
  return join(...fates);
}

/** @type {(from: At, to: At) => Wind} */
export function heading(from, to) {
  if (from[0] === to[0]) return to[1] > from[1] ? "E" : "W";
  return to[0] > from[0] ? "S" : "N";
}

/** @param {Turn} turn */
function tally(turn) {
  const kills = eventsOf(turn, "kill");
  return {
    kills: kills.length,
    points: figure(kills.reduce((sum, { points }) => sum + points, 0)),
    villages: eventsOf(turn, "village_caught", "village_ruined").length,
  };
}
