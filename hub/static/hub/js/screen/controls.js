/** What the person at the projector can press. */

/** @import { Room, Send } from "../races/messages.js" */

import { byId } from "../dom.js";
import { HostControls } from "../nights/host-controls.js";
import { isOpen } from "../nights/messages.js";
import { sendOnSubmit, wouldRace } from "../races/messages.js";

export class Controls {
  #night;
  #nextRace = 1;

  /** @param {Send} send */
  constructor(send) {
    this.#night = new HostControls(byId("host-controls"), send);
    sendOnSubmit(byId("start-race"), send, () => ({ type: "start", race: this.#nextRace }));
    sendOnSubmit(byId("stand-aside"), send, () => ({ type: "watch", watching: true }));
    offerFullScreen(byId("full-screen"));
    stayAwake();
    document.addEventListener("visibilitychange", stayAwake);
  }

  /**
   * @param {Room} room
   * @param {number} ownSeat
   */
  draw(room, ownSeat) {
    const host = room.seats.find(({ id }) => id === ownSeat && id === room.host);
    const isBetween = room.phase === "lobby" || room.phase === "results";
    const canStart = isBetween && !isOpen(room.night) && room.race?.kind !== "challenge";
    const isRacer = Boolean(host && wouldRace(host));
    const start = byId("start-race");
    this.#night.draw(room, ownSeat);
    this.#nextRace = (room.race?.number ?? 0) + 1;
    start.hidden = !(host && canStart);
    start.dataset.confirm =
      room.on_daily && isRacer ? gettext("This uses up your one attempt at today’s Daily.") : "";
    // Or every race would wait for someone who has no board in front of them.
    byId("stand-aside").hidden = !(isRacer && isBetween);
  }
}

/** @param {HTMLElement} button */
function offerFullScreen(button) {
  const draw = () => {
    button.hidden = !document.fullscreenEnabled || Boolean(document.fullscreenElement);
  };
  button.addEventListener("click", () => document.documentElement.requestFullscreen());
  document.addEventListener("fullscreenchange", draw);
  draw();
}

/** Nobody touches a projector's computer for minutes on end. The browser may refuse. */
function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request().catch(() => {});
}
