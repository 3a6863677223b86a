/** The words for dropping out of a race: what it will cost, and why it happened. */

/** @import { Race, RaceLane, Room } from "./news.js" */

/**
 * The race that a seat is still running in, if any.
 * @param {Room} room
 * @param {number} seat
 */
export function raceOf({ race, phase }, seat) {
  const isRunning = race?.lanes.some((lane) => lane.seat === seat && lane.outcome === "open");
  return isRunning && phase !== "results" ? race : null;
}

/** @param {Race} race */
export function costOfDroppingOut({ ranking, on_daily }) {
  if (on_daily)
    return gettext("You will have no place in this race. You can still finish your Daily.");
  return ranking === "score"
    ? gettext("You will forfeit your score and have no place in this race. If you stay, it counts.")
    : gettext("You will have no place in this race, and cannot finish its board.");
}

/** @param {RaceLane} lane */
export function isForfeit({ outcome, stop_reason }) {
  return outcome === "abandoned" && stop_reason !== "disconnected" && stop_reason !== "room_closed";
}

/** @param {RaceLane} lane */
export function whyStopped({ stop_reason }) {
  /** @type {Record<string, string>} */
  const notes = {
    gave_up: gettext("gave up"),
    left: gettext("left"),
    removed: gettext("removed"),
    withdrawn: gettext("withdrawn"),
    disconnected: gettext("disconnected"),
    room_closed: gettext("room closed"),
  };
  return notes[stop_reason ?? ""] ?? gettext("did not finish");
}
