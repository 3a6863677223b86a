/**
 * The room socket's messages, which docs/protocol.md explains, and helpers to read and send them.
 *
 * @typedef {object} Seat
 * @property {number} id
 * @property {string} name
 * @property {boolean} here
 * @property {boolean} ready
 * @property {boolean} watching
 * @property {boolean} knows_daily
 *
 * @typedef {object} RaceLane
 * @property {number} seat
 * @property {string} name
 * @property {string} outcome
 * @property {number} progress
 * @property {number} score
 * @property {number} finished_ms
 * @property {number | null} place
 * @property {string | null} stop_reason
 * @property {boolean} is_forfeit
 * @property {number | null} rating
 * @property {boolean} is_provisional
 * @property {number | null} rating_change
 *
 * @typedef {object} RaceGhost
 * @property {number} id
 * @property {"recording" | "pacer"} kind
 * @property {string} name
 * @property {number | null} rating
 * @property {string} outcome
 * @property {number} progress
 * @property {number} score
 * @property {number} finished_ms
 * @property {number | null} place
 *
 * @typedef {object} Race
 * @property {number} number
 * @property {"room" | "quick" | "challenge"} kind
 * @property {boolean} on_daily
 * @property {"time" | "score"} ranking
 * @property {number} goal
 * @property {number} starts_in_ms
 * @property {number} ends_in_ms
 * @property {boolean} can_call_off
 * @property {boolean} is_hurried
 * @property {RaceLane[]} lanes
 * @property {RaceGhost[]} ghosts
 *
 * @typedef {object} Room
 * @property {"lobby" | "countdown" | "racing" | "results"} phase
 * @property {string} track
 * @property {boolean} on_daily
 * @property {boolean} is_public
 * @property {boolean} spectators_see_boards
 * @property {boolean} is_quick
 * @property {number | null} host
 * @property {number | null} starts_by_itself_in_ms
 * @property {number | null} queue_place
 * @property {Seat[]} seats
 * @property {Race | null} race
 * @property {import("../nights/messages.js").Night | null} night
 * @property {number | null} next_round_in_ms
 *
 * @typedef {object} Changes
 * @property {Partial<Room>} [room]
 * @property {Partial<Seat>[]} [seats]
 * @property {number[]} [unseated]
 * @property {Partial<Race>} [race]
 * @property {Partial<RaceLane>[]} [lanes]
 *
 * @typedef {{race: number, ticket: import("../play/session.js").Ticket, table: string}} RaceTicket
 * @typedef {{race: number, view?: any, glimpses: Record<string, any>}} Boards
 * @typedef {(request: {type: string} & Record<string, unknown>) => void} Send
 */

/**
 * @param {Race | null} race
 * @param {number} seat
 */
export function laneOf(race, seat) {
  return race?.lanes.find((lane) => lane.seat === seat);
}

/**
 * The race that a seat is still running in, if any.
 * @param {Room} room
 * @param {number} seat
 */
export function raceOf({ race, phase }, seat) {
  return laneOf(race, seat)?.outcome === "open" && phase !== "results" ? race : null;
}

/** @param {Seat} seat */
export function wouldRace({ watching, knows_daily }) {
  return !watching && !knows_daily;
}

/**
 * Whether two flat records, such as seats or lanes, hold the same values.
 * @type {<T extends object>(one: T, other: T | undefined) => boolean}
 */
export function shallowEqual(one, other) {
  return Object.entries(one).every(([key, value]) => other && Reflect.get(other, key) === value);
}

/**
 * Has a form send a request over the socket. Being a form, it can ask first by `data-confirm`.
 * @param {HTMLElement} form
 * @param {Send} send
 * @param {() => Parameters<Send>[0]} request
 */
export function sendOnSubmit(form, send, request) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send(request());
  });
}
