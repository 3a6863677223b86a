/** What a race says about its lanes: how each stands, and what dropping out would cost. */

/** @import { Race, RaceLane, Room } from "./messages.js" */

import { stopwatchTime } from "../format.js";

/**
 * @typedef {object} RankingWords
 * @property {(lane: RaceLane) => string | undefined} note Shown in place of the lane's progress.
 * @property {(lane: RaceLane) => string} verdict For a racer whose lane has closed.
 * @property {string} costOfDroppingOut
 */

/**
 * All that differs between a race for time and one for score.
 * @type {Record<Race["ranking"], RankingWords>}
 */
const BY_RANKING = {
  time: {
    note: ({ outcome, place, finished_ms }) =>
      outcome === "won" ? `#${place} ${stopwatchTime(finished_ms)}` : undefined,
    verdict({ place, finished_ms }) {
      if (!place) return gettext("Your race is over.");
      const words =
        place === 1
          ? gettext("You came first, in %(time)s")
          : gettext("You took place %(place)s, in %(time)s");
      return interpolate(words, { place, time: stopwatchTime(finished_ms) }, true);
    },
    costOfDroppingOut: gettext("You will have no place in this race, and cannot finish its board."),
  },
  score: {
    note: ({ score }) => score.toLocaleString(),
    verdict: ({ score }) =>
      interpolate(gettext("You scored %(score)s"), { score: score.toLocaleString() }, true),
    costOfDroppingOut: gettext(
      "You will forfeit your score and have no place in this race. If you stay, it counts.",
    ),
  },
};

/** @param {Race} race */
export function costOfDroppingOut({ ranking, on_daily }) {
  return on_daily
    ? gettext("You will have no place in this race. You can still finish your Daily.")
    : BY_RANKING[ranking].costOfDroppingOut;
}

/**
 * @param {RaceLane} lane
 * @param {Race} race
 * @param {boolean} isHere
 */
export function noteFor(lane, { ranking }, isHere) {
  if (lane.outcome === "abandoned") return whyStopped(lane);
  if (lane.outcome === "open" && !isHere) return gettext("away");
  return BY_RANKING[ranking].note(lane);
}

/**
 * @param {RaceLane | undefined} own
 * @param {Race} race
 * @param {Room} room
 */
export function verdictFor(own, { ranking }, { phase }) {
  if (!own) return phase === "countdown" ? gettext("The race is about to start.") : "";
  if (own.outcome === "open") return "";
  if (own.outcome === "abandoned") return gettext("You are out of this race.");
  return BY_RANKING[ranking].verdict(own);
}

/** @param {RaceLane} lane */
function whyStopped({ stop_reason }) {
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
