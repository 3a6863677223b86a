/** One race on the room's page: the player's own table or the stand, and everyone's lanes. */

/** @import { GameModule } from "../protocol.js" */
/** @import { Boards, Race, RaceLane, Room, Send } from "./news.js" */

import { byId, jsonById } from "../dom.js";
import { minutesAndSeconds, stopwatchTime } from "../format.js";
import { Table } from "../play/table.js";
import { sendOnSubmit } from "./controls.js";
import { costOfDroppingOut, isForfeit, whyStopped } from "./forfeits.js";
import { Lanes } from "./lanes.js";
import { drawPeople } from "./people.js";
import { Rivals } from "./rivals.js";
import { colourOf } from "./tents.js";

const MOST_LANES = 12;

export class RaceView {
  #ownSeat;
  #send;
  #table;
  #rivals;
  #lanes = new Lanes(byId("lanes"));
  #ticker = 0;
  /** @type {Race | null} */
  #timed = null;
  /** @type {Room | null} */
  #listed = null;

  /**
   * Brings the fragment that the page has just fetched to life.
   * @param {number} ownSeat
   * @param {Send} send
   */
  static async open(ownSeat, send) {
    const { script, ticket } = jsonById("play-setup");
    const game = await import(script);
    return new RaceView(ownSeat, send, game, ticket ? await Table.open({}) : null);
  }

  /**
   * @param {number} ownSeat
   * @param {Send} send
   * @param {GameModule} game
   * @param {Table | null} table
   */
  constructor(ownSeat, send, game, table) {
    this.#ownSeat = ownSeat;
    this.#send = send;
    this.#table = table;
    this.#rivals = new Rivals(byId("rivals"), game);
    sendOnSubmit(byId("give-up"), send, () => ({ type: "give_up" }));
    byId("call-off").addEventListener("click", () => send({ type: "call_off" }));
  }

  close() {
    clearInterval(this.#ticker);
    this.#table?.close();
  }

  /**
   * @param {Room} room
   * @param {Race} race
   * @param {Boards | null} boards
   */
  draw(room, race, boards) {
    const own = race.lanes.find(({ seat }) => seat === this.#ownSeat);
    const shown = leaders(race.lanes, own);
    const isHere = (/** @type {RaceLane} */ { seat }) =>
      room.seats.some(({ id, here }) => id === seat && here);
    this.#lanes.draw(
      shown.map((lane) => ({
        ...lane,
        key: lane.seat,
        goal: race.goal,
        note: noteFor(lane, race, isHere(lane)),
        colour: colourOf(room, lane.seat),
        looks: `${lane === own ? "own" : ""} ${looksOf(lane)}`,
      })),
      race.lanes.length - shown.length,
    );
    const rivals = shown.filter((lane) => lane !== own && !isForfeit(lane));
    const seen = boards?.race === race.number ? boards : null;
    this.#rivals.draw(rivals, seen);
    byId("boards-withheld").hidden =
      Boolean(seen) || own?.outcome === "open" || room.phase !== "racing";

    const isHost = room.host === this.#ownSeat;
    const racing = race.lanes.filter(({ outcome }) => outcome === "open");
    const verdict = verdictFor(own, race, room);
    if (byId("verdict").textContent !== verdict) byId("verdict").textContent = verdict;
    byId("awaiting").hidden = !own || own.outcome === "open" || racing.length === 0;
    byId("give-up").hidden = own?.outcome !== "open";
    byId("give-up").dataset.confirm = costOfDroppingOut(race);
    const mayCallOff = isHost || (room.is_quick && own);
    byId("call-off").hidden = !mayCallOff || !race.can_call_off;
    document.getElementById("daily-link")?.toggleAttribute("hidden", own?.outcome !== "abandoned");
    byId("removals").hidden = !isHost;
    if (isHost && room !== this.#listed) {
      this.#listed = room;
      drawPeople(byId("people-in-race"), room, this.#ownSeat, this.#send);
    }
    if (!this.#table && race !== this.#timed) this.#keepTime(race);
  }

  /** @param {Race} race */
  #keepTime(race) {
    this.#timed = race;
    clearInterval(this.#ticker);
    const [clock, heardAt] = [byId("stand-clock"), performance.now()];
    const tick = () => {
      const since = performance.now() - heardAt;
      const until = race.starts_in_ms > since ? race.starts_in_ms : race.ends_in_ms;
      clock.textContent = minutesAndSeconds(Math.max(0, Math.ceil((until - since) / 1000)));
    };
    this.#ticker = setInterval(tick, 200);
    tick();
  }
}

/**
 * The player's own lane first, then the others in a steady order. In a big field, only the leaders.
 * @param {RaceLane[]} lanes
 * @param {RaceLane | undefined} own
 */
function leaders(lanes, own) {
  const others = lanes
    .filter((lane) => lane !== own)
    .sort((a, b) => (a.place ?? 999) - (b.place ?? 999) || b.progress - a.progress)
    .slice(0, MOST_LANES)
    .sort((a, b) => a.seat - b.seat);
  return own ? [own, ...others] : others;
}

/** @param {RaceLane} lane */
function looksOf({ outcome }) {
  if (outcome === "open") return "";
  return outcome === "won" ? "finished" : "out";
}

/**
 * @param {RaceLane} lane
 * @param {Race} race
 * @param {boolean} isHere
 */
function noteFor(lane, { ranking }, isHere) {
  const { outcome, score, finished_ms, place } = lane;
  if (outcome === "abandoned") return whyStopped(lane);
  if (outcome === "open" && !isHere) return gettext("away");
  if (ranking === "score") return score.toLocaleString();
  return outcome === "won" ? `#${place} ${stopwatchTime(finished_ms)}` : undefined;
}

/**
 * @param {RaceLane | undefined} own
 * @param {Race} race
 * @param {Room} room
 */
function verdictFor(own, { ranking }, { phase }) {
  if (!own) return phase === "countdown" ? gettext("The race is about to start.") : "";
  if (own.outcome === "open") return "";
  if (own.outcome === "abandoned") return gettext("You are out of this race.");
  const values = {
    place: own.place ?? 0,
    time: stopwatchTime(own.finished_ms),
    score: own.score.toLocaleString(),
  };
  if (ranking === "score") return interpolate(gettext("You scored %(score)s"), values, true);
  if (own.place === 1) return interpolate(gettext("You came first, in %(time)s"), values, true);
  if (own.place) return interpolate(gettext("You took place %(place)s, in %(time)s"), values, true);
  return gettext("Your race is over.");
}
