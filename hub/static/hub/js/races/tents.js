/** Gives each seat a colour, and pitches the first few seats' tents around the fire. */

/** @import { Room, Seat } from "./news.js" */

const COLOURS = 6;

/**
 * A CSS colour, or "" for a seat that has left the room.
 * @param {Room} room
 * @param {number} seat
 */
export function colourOf({ seats }, seat) {
  const index = seats.findIndex(({ id }) => id === seat);
  return index < 0 ? "" : `var(--tent-${(index % COLOURS) + 1})`;
}

/**
 * @param {HTMLElement} element
 * @param {Room} room
 * @param {Seat} seat
 */
export function pitch(element, room, seat) {
  element.dataset.seat = String(seat.id);
  element.style.setProperty("--tent", colourOf(room, seat.id));
  element.classList.toggle("lit", seat.ready || seat.id === room.host);
  element.classList.toggle("away", !seat.here);
}

/**
 * @param {HTMLElement} campsite
 * @param {Room} room
 */
export function drawCampsite(campsite, room) {
  campsite.querySelectorAll("span").forEach((tent, index) => {
    const seat = room.seats[index];
    if (seat) pitch(tent, room, seat);
    else delete tent.dataset.seat;
  });
}
