/** The room between races: who is here, what is next, and the button that gets it going. */

/** @import { Room, Seat, Send } from "./messages.js" */

import { buttonById, byId, setText } from "../dom.js";
import { sendOnSubmit, wouldRace } from "./messages.js";
import { drawCampsite, PeopleList } from "./people.js";
import { describeWait } from "./words.js";

const SWITCHES = /** @type {const} */ (["on_daily", "is_public", "spectators_see_boards"]);

export class Lobby {
  #send;
  #people;
  #form = /** @type {HTMLFormElement} */ (byId("room-settings"));
  #track = /** @type {HTMLSelectElement} */ (byId("track"));
  #watching = /** @type {HTMLInputElement} */ (byId("watching"));
  #go = buttonById("go");
  #isGoLabelled = false;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    this.#people = new PeopleList(byId("people"), send);
    this.#form.addEventListener("change", () => {
      const on = Object.fromEntries(SWITCHES.map((name) => [name, this.#form[name].checked]));
      const on_daily = on.on_daily && this.#trackHasDaily;
      send({ type: "configure", track: this.#track.value, ...on, on_daily });
    });
    this.#watching.addEventListener("change", () => {
      send({ type: "watch", watching: this.#watching.checked });
    });
    const name = /** @type {HTMLInputElement} */ (byId("name"));
    sendOnSubmit(byId("rename"), send, () => ({ type: "rename", name: name.value }));
  }

  /**
   * @param {Room} room
   * @param {number} ownSeat
   */
  draw(room, ownSeat) {
    const seat = room.seats.find(({ id }) => id === ownSeat);
    drawCampsite(byId("campsite"), room);
    this.#people.draw(room, ownSeat);
    this.#watching.checked = Boolean(seat?.watching);
    this.#form.hidden = room.host !== ownSeat;
    this.#track.value = room.track;
    for (const name of SWITCHES) this.#form[name].checked = room[name];
    this.#form.on_daily.parentElement.hidden = !this.#trackHasDaily;
    byId("daily-warning").hidden = !room.on_daily;
    byId("boards-shown").hidden = !room.spectators_see_boards;
    const board = room.on_daily ? gettext("Next: today’s Daily") : gettext("Next: a fresh board");
    byId("next-board").textContent = isWarmUp(room) ? gettext("A warm-up, for no points") : board;
    byId("next-title").textContent = this.#track.selectedOptions[0]?.dataset.title ?? "";
    if (seat) this.#drawButton(room, seat);
    const isQueued = room.starts_by_itself_in_ms !== null;
    setText(byId("next-status"), isQueued ? describeWait(room) : describe(room, ownSeat));
  }

  get #trackHasDaily() {
    return this.#track.selectedOptions[0]?.dataset.hasDaily !== undefined;
  }

  /**
   * @param {Room} room
   * @param {Seat} seat
   */
  #drawButton(room, seat) {
    const isHost = seat.id === room.host;
    const [label, request] = isHost ? hostButton(room, seat) : guestButton(room, seat);
    this.#go.hidden = !isHost && !wouldRace(seat);
    // The lobby stays in view while the race's markup is fetched.
    const hasStarted = room.phase === "countdown" || room.phase === "racing";
    this.#go.disabled = hasStarted || (isHost && Boolean(room.queue_place));
    this.#go.classList.toggle("large", !room.on_daily); // Its longer labels must fit a phone.
    this.#go.classList.toggle("primary", !isWarmUp(room) && (isHost || !seat.ready));
    if (!this.#go.disabled || !this.#isGoLabelled) this.#go.textContent = label;
    this.#isGoLabelled = true;
    this.#go.onclick = () => this.#send(request);
  }
}

/**
 * @param {Room} room
 * @param {Seat} seat
 * @returns {[string, Parameters<Send>[0]]}
 */
function hostButton({ race, on_daily }, seat) {
  const start = { type: "start", race: (race?.number ?? 0) + 1 };
  if (!on_daily) return [race ? gettext("Rematch") : gettext("Start race"), start];
  if (wouldRace(seat)) return [gettext("Start, and use my Daily attempt"), start];
  return [gettext("Start the Daily race"), start];
}

/**
 * @param {Room} room
 * @param {Seat} seat
 * @returns {[string, Parameters<Send>[0]]}
 */
function guestButton({ race, on_daily, track }, seat) {
  if (seat.ready) return [gettext("I’m not ready"), { type: "ready", ready: false }];
  const ready = { type: "ready", ready: true, daily: on_daily ? track : "" };
  if (on_daily) return [gettext("I’m ready to use my Daily attempt"), ready];
  return [race ? gettext("Rematch") : gettext("I’m ready"), ready];
}

/**
 * @param {Room} room
 * @param {number} ownSeat
 */
function describe({ seats, host }, ownSeat) {
  const racers = seats.filter((seat) => seat.here && wouldRace(seat) && seat.id !== host);
  const values = {
    ready: racers.filter((seat) => seat.ready).length,
    count: racers.length,
    host: seats.find(({ id }) => id === host)?.name ?? "",
  };
  if (!values.host) return gettext("Waiting for a host to start.");
  if (host !== ownSeat) return interpolate(gettext("Waiting for %(host)s to start."), values, true);
  if (racers.length === 0) return gettext("Invite someone, or race the clock alone.");
  return interpolate(gettext("%(ready)s of %(count)s ready. Start when you like."), values, true);
}

/** @param {Room} room */
function isWarmUp({ night, on_daily }) {
  return night?.state === "planned" && !on_daily;
}
