/** What a screen reader is told after a move. */

/** @import { Position } from "./marks.js" */

/**
 * @param {Position} position As it stands after the move.
 * @param {string} move
 * @param {boolean} showConflicts
 */
export function describeMove(position, move, showConflicts) {
  const [verb = "", square] = move.split(" ");
  /** @type {Record<string, string>} */
  const done = {
    ash: gettext("Ash."),
    fire: gettext("Fire lit."),
    wipe: gettext("Wiped."),
    undo: gettext("Undone."),
    clear: gettext("Meadow cleared."),
  };
  const count = interpolate(
    gettext("%(lit)s of %(size)s fires."),
    { lit: position.fires.length, size: position.size },
    true,
  );
  const clash = verb === "fire" && showConflicts ? describeClash(position, Number(square)) : "";
  return [done[verb], clash, verb === "ash" ? "" : count].filter(Boolean).join(" ");
}

/**
 * @param {Position} position
 * @param {number} fire
 */
function describeClash(position, fire) {
  const sentences = {
    row: gettext("Conflict: another fire is in this row."),
    column: gettext("Conflict: another fire is in this column."),
    camp: gettext("Conflict: another fire is in this camp."),
    touch: gettext("Conflict: it touches another fire."),
  };
  const clash = position.fires.map((other) => position.clash(fire, other)).find(Boolean);
  return clash ? sentences[clash] : "";
}
