/** @import { Room, Seat, Send } from "./news.js" */

import { make } from "../dom.js";
import { askFirst } from "./ask-first.js";
import { pitch } from "./tents.js";

/** @type {WeakMap<HTMLElement, string>} */
const drawn = new WeakMap();

/**
 * @param {HTMLElement} list
 * @param {Room} room
 * @param {number} ownSeat
 * @param {Send} send
 */
export function drawPeople(list, room, ownSeat, send) {
  const content = JSON.stringify([room.seats, room.host, room.on_daily]);
  if (drawn.get(list) === content) return;
  drawn.set(list, content);
  const items = room.seats.map((seat) => {
    const item = make("li", seat.id === ownSeat ? "own" : "", make("bdi", "", seat.name));
    pitch(item, room, seat);
    if (seat.id === room.host) item.append(make("span", "pill", gettext("Host")));
    const status = statusOf(seat);
    if (status)
      item.append(make("span", status === gettext("Ready") ? "pill lit" : "pill", status));
    if (room.host === ownSeat && seat.id !== ownSeat) item.append(removeButton(seat, send));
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
function removeButton(seat, send) {
  const button = make("button", "button quiet", gettext("Remove"));
  button.append(make("span", "for-readers", ` ${seat.name}`));
  button.type = "button";
  askFirst(button, gettext("Really remove?"), () => send({ type: "remove", seat: seat.id }));
  return button;
}
