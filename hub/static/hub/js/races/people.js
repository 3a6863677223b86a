/** The people in a room: their list, their colours, and their tents around the fire. */

/** @import { Room, Seat, Send } from "./messages.js" */

import { make } from "../dom.js";
import { raceOf, sendOnSubmit, shallowEqual, wouldRace } from "./messages.js";

const COLOURS = 6;

/**
 * @typedef {"away" | "watching" | "ready" | "waiting"} Status
 * @typedef {object} RowState All that a row shows.
 * @property {string} name
 * @property {Status} status
 * @property {boolean} isOwn
 * @property {boolean} isHost
 * @property {boolean} isRacing
 * @property {boolean} isRemovable
 */

/** @type {Partial<Record<Status, string>>} */
const STATUS_LABELS = {
  away: gettext("Away"),
  watching: gettext("Watching"),
  ready: gettext("Ready"),
};

export class PeopleList {
  #list;
  #send;
  /**
   * Kept by seat, so that a tap or a question outlasts the room's next message.
   * @type {Map<number, {item: HTMLElement, shown?: RowState}>}
   */
  #rows = new Map();

  /**
   * @param {HTMLElement} list
   * @param {Send} send
   */
  constructor(list, send) {
    this.#list = list;
    this.#send = send;
  }

  /**
   * @param {Room} room
   * @param {number} ownSeat
   */
  draw(room, ownSeat) {
    const seated = new Set(room.seats.map(({ id }) => id));
    for (const [id, { item }] of this.#rows) {
      if (seated.has(id)) continue;
      item.remove();
      this.#rows.delete(id);
    }
    room.seats.forEach((seat, index) => {
      const { item, shown } = this.#rows.get(seat.id) ?? { item: this.#newItem(seat.id) };
      const inPlace = this.#list.children[index] ?? null;
      if (inPlace !== item) this.#list.insertBefore(item, inPlace);
      drawTent(item, room, seat);
      const state = {
        name: seat.name,
        status: statusOf(seat),
        isOwn: seat.id === ownSeat,
        isHost: seat.id === room.host,
        isRacing: Boolean(raceOf(room, seat.id)),
        isRemovable: room.host === ownSeat && seat.id !== ownSeat,
      };
      if (!shallowEqual(state, shown)) drawRow(item, state);
      this.#rows.set(seat.id, { item, shown: state });
    });
  }

  /** @param {number} seat */
  #newItem(seat) {
    const button = make("button", "button quiet", gettext("Remove"), make("span", "for-readers"));
    const form = make("form", "", button);
    sendOnSubmit(form, this.#send, () => ({ type: "remove", seat }));
    return make("li", "", form);
  }
}

/**
 * @param {HTMLElement} item
 * @param {RowState} state
 */
function drawRow(item, { name, status, isOwn, isHost, isRacing, isRemovable }) {
  item.classList.toggle("own", isOwn);
  const form = /** @type {HTMLElement} */ (item.lastElementChild);
  while (form.previousSibling) form.previousSibling.remove();
  form.before(make("bdi", "", name));
  if (isHost) form.before(make("span", "pill", gettext("Host")));
  const label = STATUS_LABELS[status];
  if (label) form.before(make("span", status === "ready" ? "pill lit" : "pill", label));

  form.hidden = !isRemovable;
  form.querySelector("span")?.replaceChildren(` ${name}`);
  const cost = isRacing
    ? gettext("%(name)s will have no place in this race, and cannot come back to this room.")
    : gettext("%(name)s cannot come back to this room.");
  form.dataset.confirm = interpolate(cost, { name }, true);
}

/** @type {(seat: Seat) => Status} */
function statusOf(seat) {
  if (!seat.here) return "away";
  if (!wouldRace(seat)) return "watching";
  return seat.ready ? "ready" : "waiting";
}

/**
 * A CSS colour, or "" for a seat that has left the room.
 * @param {Room} room
 * @param {number} seat
 */
export function colourOf({ seats }, seat) {
  const index = seats.findIndex(({ id }) => id === seat);
  return index < 0 ? "" : tentColour(index);
}

/**
 * Ghosts take the colours that follow the seats'.
 * @param {Room} room
 * @param {number} id
 */
export function colourOfGhost({ seats, race }, id) {
  const ids = race?.ghosts.map((ghost) => ghost.id) ?? [];
  return tentColour(seats.length + ids.filter((other) => other < id).length);
}

/** @param {number} index */
function tentColour(index) {
  return `var(--tent-${(index % COLOURS) + 1})`;
}

/**
 * @param {HTMLElement} element
 * @param {Room} room
 * @param {Seat} seat
 */
function drawTent(element, room, seat) {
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
    if (seat) drawTent(tent, room, seat);
    else delete tent.dataset.seat;
  });
}
