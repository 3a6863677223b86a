/** What a race says about its lanes: how each stands, and what dropping out would cost. */

/** @import { Entrant } from "./entrants.js" */
/** @import { Race, RaceLane, Room } from "./messages.js" */

import { stopwatchTime } from "../format.js";
import { raceOf } from "./messages.js";

/**
 * @typedef {object} RankingWords
 * @property {(entrant: Entrant) => string | undefined} note Shown in place of the lane's progress.
 * @property {(lane: RaceLane, hasRivals: boolean) => string} verdict Once their lane has closed.
 * @property {(name: string, entrant: Entrant) => string} finish A rival's, for screen readers.
 * @property {string} costOfDroppingOut
 */

/**
 * All that differs between a race for time and one for score.
 * @type {Record<Race["ranking"], RankingWords>}
 */
const BY_RANKING = {
  time: {
    note: ({ outcome, place, finished_ms }) =>
      outcome === "won" ? `${place ? `#${place}` : "–"} ${stopwatchTime(finished_ms)}` : undefined,
    verdict({ place, finished_ms }, hasRivals) {
      if (!place) return gettext("Your race is over.");
      const time = stopwatchTime(finished_ms);
      if (!hasRivals) return interpolate(gettext("You finished in %(time)s"), { time }, true);
      const words =
        place === 1
          ? gettext("You came first, in %(time)s")
          : gettext("You took place %(place)s, in %(time)s");
      return interpolate(words, { place, time }, true);
    },
    finish(name, { finished_ms }) {
      const values = { name, time: stopwatchTime(finished_ms) };
      return interpolate(gettext("%(name)s finished in %(time)s."), values, true);
    },
    costOfDroppingOut: gettext("You will have no place in this race, and cannot finish its board."),
  },
  score: {
    note: ({ score }) => score.toLocaleString(),
    verdict: ({ score }) =>
      interpolate(gettext("You scored %(score)s"), { score: score.toLocaleString() }, true),
    finish(name, { score }) {
      const values = { name, score: score.toLocaleString() };
      return interpolate(gettext("%(name)s finished with %(score)s."), values, true);
    },
    costOfDroppingOut: gettext(
      "You will forfeit your score and have no place in this race. If you stay, your score counts.",
    ),
  },
};

/**
 * Empty if nothing would be lost.
 * @param {Room} room
 * @param {number} seat
 */
export function costOfDroppingOut(room, seat) {
  const race = raceOf(room, seat);
  if (!race) return "";
  const { kind, ranking, on_daily } = race;
  // It is free until the board is shown, and a question would only use up those seconds.
  if (kind === "quick" && room.phase === "countdown") return "";
  if (on_daily) {
    return gettext("You will have no place in this race. You can still finish your Daily.");
  }
  const loss = kind === "quick" ? gettext("This will be rated as a loss.") : "";
  return `${loss} ${BY_RANKING[ranking].costOfDroppingOut}`.trim();
}

/**
 * @param {Entrant} entrant
 * @param {Race} race
 */
export function noteFor(entrant, { ranking }) {
  if (entrant.outcome === "abandoned") return whyStopped(entrant);
  if (entrant.outcome === "open" && entrant.isAway) return gettext("away");
  return BY_RANKING[ranking].note(entrant);
}

/**
 * Tells a screen reader that a rival's lane has closed.
 * @param {Entrant} entrant
 * @param {Race} race
 */
export function newsOf(entrant, { ranking }) {
  const name = entrant.label ? `${entrant.name} (${entrant.label})` : entrant.name;
  return ["won", "lost"].includes(entrant.outcome)
    ? BY_RANKING[ranking].finish(name, entrant)
    : interpolate(gettext("%(name)s is out of the race."), { name }, true);
}

/** @param {Room} room */
export function describeWait({ queue_place: place }) {
  if (!place) return gettext("A board is on its way…");
  if (place === 1) return gettext("A board is on its way. This room is next.");
  const words = gettext("A board is on its way. This room is number %(place)s in the queue.");
  return interpolate(words, { place }, true);
}

/**
 * @param {RaceLane | undefined} own
 * @param {Race} race
 * @param {Room} room
 */
export function verdictFor(own, { ranking, lanes, ghosts }, { phase }) {
  if (!own) return phase === "countdown" ? gettext("The race is about to start.") : "";
  if (own.outcome === "open") return "";
  if (own.outcome === "abandoned") return gettext("You are out of this race.");
  return BY_RANKING[ranking].verdict(own, lanes.length + ghosts.length > 1);
}

/** @param {Entrant} entrant */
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
