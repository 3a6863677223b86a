/** The host's buttons for a race night, and for "finish in 30 s". */

/** @import { Room, Send } from "../races/messages.js" */

import { make, setText } from "../dom.js";
import { sendOnSubmit } from "../races/messages.js";
import { isOpen } from "./messages.js";

/** A start that is this far off is probably pressed by mistake. */
const EARLY_MS = 600_000;
const LAST_CALL_MS = 30_000;

/** @typedef {{label: string, request: Parameters<Send>[0], confirm?: string}} Offer */

/** A button that sends whatever it was last offered, and is hidden without an offer. */
class Control {
  #button;
  #form;
  /** @type {Offer | null} */
  #offer = null;

  /**
   * @param {HTMLElement} parent
   * @param {Send} send
   * @param {string} look
   */
  constructor(parent, send, look) {
    this.#button = make("button", `button ${look}`);
    this.#form = parent.appendChild(make("form", "", this.#button));
    this.#form.hidden = true;
    sendOnSubmit(this.#form, send, () => this.#offer?.request ?? { type: "heartbeat" });
  }

  /** @param {Offer | null} offer */
  draw(offer) {
    this.#offer = offer;
    this.#form.hidden = !offer;
    this.#form.dataset.confirm = offer?.confirm ?? "";
    setText(this.#button, offer?.label ?? "");
  }
}

export class HostControls {
  #controls;

  /**
   * @param {HTMLElement} parent
   * @param {Send} send
   */
  constructor(parent, send) {
    this.#controls = new Map([
      [startOffer, new Control(parent, send, "primary")],
      [holdOffer, new Control(parent, send, "")],
      [finishOffer, new Control(parent, send, "")],
      [endOffer, new Control(parent, send, "quiet")],
    ]);
  }

  /**
   * @param {Room} room
   * @param {number} ownSeat
   */
  draw(room, ownSeat) {
    for (const [offer, control] of this.#controls) {
      control.draw(room.host === ownSeat ? offer(room) : null);
    }
  }
}

/** The night, if it is waiting for its next round. @param {Room} room */
function waitingNight({ night, phase }) {
  return isOpen(night) && (phase === "lobby" || phase === "results") ? night : null;
}

/** @type {(room: Room) => Offer | null} */
function startOffer(room) {
  const night = waitingNight(room);
  if (!night || room.queue_place) return null;
  const round = night.round + 1;
  const isEarly = (room.next_round_in_ms ?? 0) > EARLY_MS;
  return {
    label: interpolate(gettext("Start round %(round)s"), { round }, true),
    request: { type: "next_round", night: night.id, round },
    confirm: isEarly
      ? gettext("It is not time yet. Whoever is not here will miss this round.")
      : "",
  };
}

/** @type {(room: Room) => Offer | null} */
function holdOffer(room) {
  const night = waitingNight(room);
  if (!night || !(night.is_held || room.next_round_in_ms !== null)) return null;
  return {
    label: night.is_held ? gettext("Carry on") : gettext("Hold"),
    request: { type: "hold", night: night.id, held: !night.is_held },
  };
}

/** @type {(room: Room) => Offer | null} */
function finishOffer({ race, phase }) {
  if (phase !== "racing" || race?.kind !== "room" || race.ends_in_ms <= LAST_CALL_MS) return null;
  return {
    label: gettext("Finish in 30 s"),
    request: { type: "finish", race: race.number },
    confirm: gettext("Everyone who is still racing will have 30 seconds left."),
  };
}

/** @type {(room: Room) => Offer | null} */
function endOffer(room) {
  const night = waitingNight(room);
  if (night?.state !== "running") return null;
  return {
    label: gettext("End the night"),
    request: { type: "end_night", night: night.id },
    confirm: gettext("The rounds to come will be dropped, and the table will be final."),
  };
}
