/** Everyone in a race, people and ghosts alike, as its lanes and its line-up show them. */

/** @import { RaceGhost, RaceLane, Room } from "./messages.js" */

import { bestFirst } from "./changes.js";
import { colourOf, colourOfGhost } from "./people.js";

const MOST_LANES = 12;

/** @type {Record<RaceGhost["kind"], string>} */
const GHOST_LABELS = {
  recording: gettext("recording"),
  pacer: gettext("pacer"),
};

/**
 * @typedef {object} Appearance
 * @property {string} key
 * @property {string} colour
 * @property {string} [label] What a ghost is. It goes wherever its name does.
 * @property {boolean} [isOwn]
 * @property {boolean} [isAway]
 *
 * @typedef {Appearance & Omit<RaceGhost, "id" | "kind"> & Partial<RaceLane>} Entrant
 */

/**
 * The people, and then the ghosts in a steady order.
 * @param {Room} room
 * @param {RaceLane[]} lanes
 * @param {RaceGhost[]} ghosts
 * @param {number} ownSeat
 * @returns {Entrant[]}
 */
export function entrantsOf(room, lanes, ghosts, ownSeat) {
  const people = lanes.map((lane) => ({
    ...lane,
    key: `seat ${lane.seat}`,
    colour: colourOf(room, lane.seat),
    isOwn: lane.seat === ownSeat,
    isAway: !room.seats.some(({ id, here }) => id === lane.seat && here),
  }));
  const others = [...ghosts]
    .sort((a, b) => a.id - b.id)
    .map((ghost) => ({
      ...ghost,
      key: `ghost ${ghost.id}`,
      colour: colourOfGhost(room, ghost.id),
      label: GHOST_LABELS[ghost.kind],
    }));
  return [...people, ...others];
}

/**
 * The player's own lane first, then the others in a steady order. In a big field, only the leaders.
 * @param {RaceLane[]} lanes
 * @param {RaceLane | undefined} own
 */
export function leaders(lanes, own) {
  const others = lanes
    .filter((lane) => lane !== own)
    .sort(bestFirst)
    .slice(0, MOST_LANES)
    .sort((a, b) => a.seat - b.seat);
  return own ? [own, ...others] : others;
}
