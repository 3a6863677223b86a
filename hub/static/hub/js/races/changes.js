/** Keeps the page's copy of the room in step with the socket's `changes` messages. */

/** @import { Changes, RaceLane, Room, Seat } from "./messages.js" */

/**
 * The room as it now stands, as a new object.
 * @param {Room} room
 * @param {Changes} changes
 * @param {number} sinceMs How long ago the room's times were right.
 * @returns {Room}
 */
export function withChanges(room, changes, sinceMs) {
  const { race, starts_by_itself_in_ms: wait, next_round_in_ms: pause } = room;
  const seats = room.seats.filter(({ id }) => !changes.unseated?.includes(id));
  return {
    ...room,
    starts_by_itself_in_ms: wait === null ? null : wait - sinceMs,
    next_round_in_ms: pause && pause - sinceMs,
    ...changes.room,
    seats: merged(seats, changes.seats, "id").sort((a, b) => a.id - b.id),
    race: race && {
      ...race,
      starts_in_ms: race.starts_in_ms - sinceMs,
      ends_in_ms: race.ends_in_ms - sinceMs,
      ...changes.race,
      lanes: merged(race.lanes, changes.lanes, "seat").sort(bestFirst),
    },
  };
}

/**
 * Changes the lanes in place.
 * @param {Room | null} room
 * @param {[seat: number, progress: number, score: number][]} moved
 */
export function applyProgress(room, moved) {
  for (const [seat, progress, score] of moved) {
    const lane = room?.race?.lanes.find((each) => each.seat === seat);
    if (lane) Object.assign(lane, { progress, score });
  }
}

/**
 * The server's order, by which it also picks whose boards to send.
 * @type {(one: RaceLane, other: RaceLane) => number}
 */
export function bestFirst(one, other) {
  const byPlace = (one.place ?? 999) - (other.place ?? 999);
  return byPlace || (one.place ? 0 : other.progress - one.progress) || one.seat - other.seat;
}

/**
 * @template {Seat | RaceLane} Row
 * @param {Row[]} rows
 * @param {Partial<Row>[] | undefined} changed
 * @param {keyof Row} key
 */
function merged(rows, changed, key) {
  /** @type {Map<unknown, Row>} */
  const byKey = new Map(rows.map((row) => [row[key], row]));
  for (const fields of changed ?? []) {
    byKey.set(fields[key], /** @type {Row} */ ({ ...byKey.get(fields[key]), ...fields }));
  }
  return [...byKey.values()];
}
