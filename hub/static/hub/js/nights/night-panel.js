/** A race night on the room's page, between races: what is next, how one stands, and the podium. */

/** @import { Room, Send } from "../races/messages.js" */
/** @import { Night, NightRow } from "./messages.js" */

import { byId, make, setText } from "../dom.js";
import { minutesAndSeconds } from "../format.js";
import { describeWait } from "../races/words.js";
import { HostControls } from "./host-controls.js";
import { isOpen } from "./messages.js";
import { gapOf, localTime, points, timeLeft } from "./words.js";

const ROWS_SHOWN = 5;
const HOUR_MS = 3_600_000;

export class NightPanel {
  #controls;
  #roomUrl;
  /** By `performance.now()`. @type {number | null} */
  #startsAt = null;
  #drawn = "";

  /**
   * @param {Send} send
   * @param {string} roomUrl
   */
  constructor(send, roomUrl) {
    this.#controls = new HostControls(byId("night-controls"), send);
    this.#roomUrl = roomUrl;
    setInterval(() => this.#tick(), 250);
  }

  /**
   * @param {Room} room
   * @param {number} ownSeat
   * @param {number} heardAt When the room's times were right.
   */
  draw(room, ownSeat, heardAt) {
    const { night, next_round_in_ms: wait } = room;
    const isHost = room.host === ownSeat;
    byId("room").dataset.night = night?.state ?? "";
    byId("night").hidden = !night;
    byId("plan-night").hidden = !isHost || isOpen(night);
    this.#startsAt = wait === null ? null : heardAt + wait;
    this.#tick();
    if (!night) return;
    this.#controls.draw(room, ownSeat);
    setText(byId("night-heading"), headingOf(night, room));
    setText(byId("night-status"), statusOf(night, room, isHost));
    byId("night-change").hidden = !isHost || night.state !== "planned";
    // Drawn again only when it differs, so that the podium rises once and no focus is lost.
    const shown = JSON.stringify([night, ownSeat]);
    if (shown === this.#drawn) return;
    this.#drawn = shown;
    setText(byId("night-title"), night.title);
    drawStandings(night, ownSeat);
    drawRounds(night);
    this.#drawLinks(night);
  }

  #tick() {
    const left = this.#startsAt === null ? "" : timeLeft(this.#startsAt - performance.now());
    setText(byId("night-clock"), left);
  }

  /** @param {Night} night */
  #drawLinks({ id, state, starts_at, table }) {
    const [page, calendar] = [byId("night-page"), byId("night-calendar")];
    page.setAttribute("href", `${this.#roomUrl}nights/${id}/`);
    page.hidden = table.length === 0;
    calendar.setAttribute("href", `${this.#roomUrl}nights/${id}/calendar.ics`);
    calendar.hidden = !starts_at || state === "running" || state === "over";
    calendar.textContent =
      state === "cancelled" ? gettext("Update my calendar") : gettext("Add to my calendar");
  }
}

/** @type {(night: Night, room: Room) => string} */
function headingOf({ state, starts_at, round, rounds }, { phase }) {
  if (state === "cancelled") return gettext("Cancelled");
  if (state === "over") return gettext("The final table");
  if (state === "planned" && starts_at) return localTime(starts_at);
  const isOn = state === "running" && (phase === "countdown" || phase === "racing");
  const number = Math.min(isOn ? round : round + 1, rounds.length);
  const values = { number, count: rounds.length, title: rounds[number - 1]?.title ?? "" };
  return interpolate(gettext("Round %(number)s of %(count)s: %(title)s"), values, true);
}

/** @type {(night: Night, room: Room, isHost: boolean) => string} */
function statusOf(night, room, isHost) {
  if (!isOpen(night)) return "";
  if (room.phase === "countdown" || room.phase === "racing") return gettext("Get ready");
  if (room.queue_place && night.state === "running") return describeWait(room);
  if (night.is_held) return gettext("The host has stopped the countdown.");
  if ((room.next_round_in_ms ?? 0) > HOUR_MS) return gettext("Be on this page at that time.");
  if (room.next_round_in_ms !== null) return gettext("It starts by itself. Keep this page open.");
  if (night.state === "running") return gettext("Waiting for a racer.");
  if (night.starts_at) return gettext("It starts once two racers are here.");
  return isHost
    ? gettext("Start when everyone is here.")
    : gettext("It starts when the host says.");
}

/** @type {(night: Night, ownSeat: number) => void} */
function drawStandings({ state, table }, ownSeat) {
  const own = table.find(({ seat }) => seat === ownSeat);
  const shown = table.filter((row, index) => index < ROWS_SHOWN || row === own);
  byId("night-podium").replaceChildren(...(state === "over" ? steps(table) : []));
  byId("night-own").replaceChildren(...(own ? ownStanding(table, own) : []));
  byId("night-rows").replaceChildren(...shown.map((row) => tableRow(row, row === own)));
  byId("night-table").hidden = table.length === 0;
}

/** The same markup as nights/podium.html. @param {NightRow[]} table */
function steps(table) {
  return [1, 2, 3].flatMap((place) => {
    const sharers = table.filter((row) => row.place === place && row.points);
    const [first] = sharers;
    if (!first) return [];
    const step = make(
      "li",
      "",
      make("span", "names", ...sharers.map(({ name }) => make("bdi", "", name))),
      make("span", "step", make("b", "", String(place)), " ", points(first.points)),
    );
    step.dataset.place = String(place);
    return [step];
  });
}

/** @type {(table: NightRow[], own: NightRow) => HTMLElement[]} */
function ownStanding(table, own) {
  const values = { place: own.place, count: table.length, points: points(own.points) };
  const standing = interpolate(gettext("Place %(place)s of %(count)s · %(points)s"), values, true);
  return [
    make("b", "gain", `+${own.gain}`),
    make("span", "", make("strong", "", standing), " ", make("span", "small", gapOf(table, own))),
  ];
}

/** @type {(row: NightRow, isOwn: boolean) => HTMLElement} */
function tableRow({ place, name, gain, points: total, previous_place }, isOwn) {
  const racer = make("th", "name", make("bdi", "", name));
  racer.scope = "row";
  const count = (previous_place ?? place) - place;
  if (count > 0) {
    racer.append(
      " ",
      make("span", "pill lit", interpolate(gettext("up %(count)s"), { count }, true)),
    );
  }
  return make(
    "tr",
    isOwn ? "own" : "",
    make("td", "", make("span", `rank ${place === 1 && total ? "podium" : ""}`, String(place))),
    racer,
    make("td", "number muted", `+${gain}`),
    make("td", "number", String(total)),
  );
}

/** @param {Night} night */
function drawRounds({ state, rounds }) {
  const items = rounds.map(({ title, limit_ms }) =>
    make("li", "", title, make("span", "muted", ` · ${minutesAndSeconds(limit_ms / 1000)}`)),
  );
  byId("night-rounds").replaceChildren(...(state === "planned" ? items : []));
  byId("night-rule").hidden = state === "cancelled";
}
