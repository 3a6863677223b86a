/** @import { Room, Seat, Send } from "./news.js" */

import { make } from "../dom.js";
import { sendOnSubmit } from "./controls.js";
import { raceOf } from "./forfeits.js";
import { pitch } from "./tents.js";

/**
 * Each list's rows are kept by seat, so that a tap or a question outlasts the room's news.
 * @type {WeakMap<HTMLElement, Map<number, HTMLElement>>}
 */
const drawn = new WeakMap();

/**
 * @param {HTMLElement} list
 * @param {Room} room
 * @param {number} ownSeat
 * @param {Send} send
 */
export function drawPeople(list, room, ownSeat, send) {
  const before = drawn.get(list) ?? new Map();
  const rows = new Map(room.seats.map(({ id }) => [id, before.get(id) ?? newRow(id, send)]));
  drawn.set(list, rows);
  for (const [id, row] of before) if (!rows.has(id)) row.remove();
  room.seats.forEach((seat, index) => {
    const row = rows.get(seat.id);
    if (list.children[index] !== row) list.insertBefore(row, list.children[index] ?? null);
    drawRow(row, room, seat, ownSeat);
  });
}

/**
 * @param {number} seat
 * @param {Send} send
 */
function newRow(seat, send) {
  const button = make("button", "button quiet", gettext("Remove"), make("span", "for-readers"));
  const form = make("form", "", button);
  sendOnSubmit(form, send, () => ({ type: "remove", seat }));
  return make("li", "", form);
}

/**
 * @param {HTMLElement} row
 * @param {Room} room
 * @param {Seat} seat
 * @param {number} ownSeat
 */
function drawRow(row, room, seat, ownSeat) {
  pitch(row, room, seat);
  const isRacing = Boolean(raceOf(room, seat.id));
  const content = JSON.stringify([seat, room.host, isRacing]);
  if (row.dataset.content === content) return;
  row.dataset.content = content;
  row.classList.toggle("own", seat.id === ownSeat);
  const form = /** @type {HTMLElement} */ (row.lastElementChild);
  while (form.previousSibling) form.previousSibling.remove();
  form.before(make("bdi", "", seat.name));
  if (seat.id === room.host) form.before(make("span", "pill", gettext("Host")));
  const status = statusOf(seat);
  if (status) form.before(make("span", status === gettext("Ready") ? "pill lit" : "pill", status));

  form.hidden = room.host !== ownSeat || seat.id === ownSeat;
  form.querySelector("span")?.replaceChildren(` ${seat.name}`);
  const cost = isRacing
    ? gettext("%(name)s will have no place in this race, and cannot come back to this room.")
    : gettext("%(name)s cannot come back to this room.");
  form.dataset.confirm = interpolate(cost, { name: seat.name }, true);
}

/** @param {Seat} seat */
function statusOf(seat) {
  if (!seat.here) return gettext("Away");
  if (seat.watching || seat.knows_daily) return gettext("Watching");
  return seat.ready ? gettext("Ready") : "";
}
