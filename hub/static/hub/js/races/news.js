/**
 * What the room socket says. Types only; docs/protocol.md explains them.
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
 *
 * @typedef {object} Race
 * @property {number} number
 * @property {boolean} on_daily
 * @property {"time" | "score"} ranking
 * @property {number} goal
 * @property {number} starts_in_ms
 * @property {number} ends_in_ms
 * @property {boolean} can_call_off
 * @property {RaceLane[]} lanes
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
 * @property {Seat[]} seats
 * @property {Race | null} race
 *
 * @typedef {{race: number, view?: any, glimpses: Record<string, any>}} Boards
 * @typedef {(request: {type: string} & Record<string, unknown>) => void} Send
 */

export {};
