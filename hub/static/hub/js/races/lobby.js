/** The room between races: who is here, what is next, and the button that gets it going. */

/** @import { Room, Send } from "./news.js" */

import { buttonById, byId } from "../dom.js";
import { drawPeople } from "./people.js";
import { drawCampsite } from "./tents.js";

const SWITCHES = /** @type {const} */ (["on_daily", "is_public", "spectators_see_boards"]);

export class Lobby {
  #send;
  #form = /** @type {HTMLFormElement} */ (byId("room-settings"));
  #track = /** @type {HTMLSelectElement} */ (byId("track"));
  #watching = /** @type {HTMLInputElement} */ (byId("watching"));
  #go = buttonById("go");
  #ticker = 0;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    this.#form.addEventListener("change", () => {
      const on = Object.fromEntries(SWITCHES.map((name) => [name, this.#form[name].checked]));
      const on_daily = on.on_daily && this.#trackHasDaily;
      send({ type: "configure", track: this.#track.value, ...on, on_daily });
    });
    this.#watching.addEventListener("change", () => {
      send({ type: "watch", watching: this.#watching.checked });
    });
    byId("rename").addEventListener("submit", (event) => {
      event.preventDefault();
      send({ type: "rename", name: /** @type {HTMLInputElement} */ (byId("name")).value });
    });
    byId("leave").addEventListener("click", () => send({ type: "leave" }));
  }

  /**
   * @param {Room} room
   * @param {number} ownSeat
   */
  draw(room, ownSeat) {
    const seat = room.seats.find(({ id }) => id === ownSeat);
    drawCampsite(byId("campsite"), room);
    drawPeople(byId("people"), room, ownSeat, this.#send);
    this.#watching.checked = Boolean(seat?.watching);
    this.#form.hidden = room.host !== ownSeat;
    this.#track.value = room.track;
    for (const name of SWITCHES) this.#form[name].checked = room[name];
    this.#form.on_daily.parentElement.hidden = !this.#trackHasDaily;
    byId("daily-warning").hidden = !room.on_daily;
    const board = room.on_daily ? gettext("Next: today’s Daily") : gettext("Next: a fresh board");
    byId("next-board").textContent = board;
    byId("next-title").textContent = this.#track.selectedOptions[0]?.dataset.title ?? "";
    this.#drawButton(room, ownSeat === room.host, Boolean(seat?.ready), Boolean(seat?.watching));
    this.#drawStatus(room, ownSeat);
  }

  get #trackHasDaily() {
    return this.#track.selectedOptions[0]?.dataset.hasDaily !== undefined;
  }

  /**
   * @param {Room} room
   * @param {boolean} isHost
   * @param {boolean} isReady
   * @param {boolean} isWatching
   */
  #drawButton(room, isHost, isReady, isWatching) {
    const race = (room.race?.number ?? 0) + 1;
    /** @type {[string, Parameters<Send>[0]]} */
    let offer = [gettext("I’m ready"), { type: "ready", ready: true }];
    if (isReady && !isHost) offer = [gettext("I’m not ready"), { type: "ready", ready: false }];
    else if (room.race) offer = [gettext("Rematch"), { type: "rematch", race }];
    else if (isHost) offer = [gettext("Start race"), { type: "start", race }];
    this.#go.hidden = isWatching && !isHost;
    this.#go.classList.toggle("primary", isHost || !isReady);
    this.#go.textContent = offer[0];
    this.#go.onclick = () => this.#send(offer[1]);
  }

  /**
   * @param {Room} room
   * @param {number} ownSeat
   */
  #drawStatus(room, ownSeat) {
    clearInterval(this.#ticker);
    const status = byId("next-status");
    const wait = room.starts_by_itself_in_ms;
    status.ariaLive = wait === null ? "polite" : "off";
    if (wait === null || !room.is_quick) {
      status.textContent =
        wait === null ? describe(room, ownSeat) : gettext("A board is on its way…");
      return;
    }
    const due = performance.now() + wait;
    const tick = () => {
      const seconds = Math.max(0, Math.ceil((due - performance.now()) / 1000));
      status.textContent = interpolate(
        gettext("Starts by itself in %(seconds)s s"),
        { seconds },
        true,
      );
    };
    this.#ticker = setInterval(tick, 250);
    tick();
  }
}

/**
 * @param {Room} room
 * @param {number} ownSeat
 */
function describe({ seats, host, is_quick }, ownSeat) {
  if (is_quick) return gettext("The next race starts once someone is ready.");
  const racers = seats.filter((seat) => seat.here && !seat.watching && seat.id !== host);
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
