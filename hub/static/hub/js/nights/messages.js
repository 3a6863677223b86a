/**
 * The room's `night`, which docs/protocol.md explains.
 *
 * @typedef {object} NightRow
 * @property {number} seat
 * @property {string} name
 * @property {number} place
 * @property {number} points
 * @property {number} gain
 * @property {number | null} previous_place
 *
 * @typedef {{track: string, title: string, limit_ms: number, race: number | null}} Round
 *
 * @typedef {object} Night
 * @property {number} id
 * @property {string} title
 * @property {"planned" | "running" | "over" | "cancelled"} state
 * @property {string | null} starts_at
 * @property {boolean} is_held
 * @property {number} round
 * @property {Round[]} rounds
 * @property {NightRow[]} table
 */

/** @param {Night | null} night */
export function isOpen(night) {
  return night?.state === "planned" || night?.state === "running";
}
