/** @import { Room, Seat, Send } from "./news.js" */

import { make } from "../dom.js";
import { sendOnSubmit } from "./controls.js";
import { raceOf } from "./forfeits.js";
import { pitch } from "./tents.js";

/**
 * Each list's forms are kept by seat, so that a question that is being asked outlasts a redraw.
 * @type {WeakMap<HTMLElement, {content: string, removals: Map<number, HTMLElement>}>}
 */
const drawn = new WeakMap();

/**
 * @param {HTMLElement} list
 * @param {Room} room
 * @param {number} ownSeat
 * @param {Send} send
 */
export function drawPeople(list, room, ownSeat, send) {
  const racing = room.seats.map(({ id }) => Boolean(raceOf(room, id)));
  const content = JSON.stringify([room.seats, room.host, room.on_daily, racing]);
  if (drawn.get(list)?.content === content) return;
  const removals = drawn.get(list)?.removals ?? new Map();
  drawn.set(list, { content, removals });
  const items = room.seats.map((seat) => {
    const item = make("li", seat.id === ownSeat ? "own" : "", make("bdi", "", seat.name));
    pitch(item, room, seat);
    if (seat.id === room.host) item.append(make("span", "pill", gettext("Host")));
    const status = statusOf(seat);
    if (status)
      item.append(make("span", status === gettext("Ready") ? "pill lit" : "pill", status));
    if (room.host === ownSeat && seat.id !== ownSeat) {
      const form = removals.get(seat.id) ?? removalForm(seat, send);
      removals.set(seat.id, form);
      describeRemoval(form, room, seat);
      item.append(form);
    }
    return item;
  });
  list.replaceChildren(...items);
}

/** @param {Seat} seat */
function statusOf(seat) {
  if (!seat.here) return gettext("Away");
  if (seat.watching || seat.knows_daily) return gettext("Watching");
  return seat.ready ? gettext("Ready") : "";
}

/**
 * @param {Seat} seat
 * @param {Send} send
 */
function removalForm({ id }, send) {
  const button = make("button", "button quiet", gettext("Remove"), make("span", "for-readers"));
  const form = make("form", "", button);
  sendOnSubmit(form, send, () => ({ type: "remove", seat: id }));
  return form;
}

/**
 * @param {HTMLElement} form
 * @param {Room} room
 * @param {Seat} seat
 */
function describeRemoval(form, room, { id, name }) {
  form.querySelector("span")?.replaceChildren(` ${name}`);
  const cost = raceOf(room, id)
    ? gettext("%(name)s will have no place in this race, and cannot come back to this room.")
    : gettext("%(name)s cannot come back to this room.");
  form.dataset.confirm = interpolate(cost, { name }, true);
}
