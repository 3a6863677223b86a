/** One race on the room's page: the player's own board, if they are racing, and everyone's lanes. */

/** @import { Setup } from "../play/play-controller.js" */
/** @import { GameModule } from "../protocol.js" */
/** @import { Boards, Race, RaceLane, Room, Send } from "./messages.js" */

import { byId, jsonById, setText } from "../dom.js";
import { minutesAndSeconds } from "../format.js";
import { PlayController } from "../play/play-controller.js";
import { bestFirst } from "./changes.js";
import { Lanes } from "./lanes.js";
import { sendOnSubmit } from "./messages.js";
import { colourOf, PeopleList } from "./people.js";
import { RivalBoards } from "./rival-boards.js";
import { costOfDroppingOut, noteFor, verdictFor } from "./words.js";

const MOST_LANES = 12;

export class RaceView {
  #ownSeat;
  #people;
  #controller;
  #rivals;
  #lanes = new Lanes(byId("lanes"));
  #ticker = 0;
  /** @type {Race | null} */
  #timed = null;
  /** @type {Room | null} */
  #listed = null;

  /**
   * Call this once the race's markup is in the page.
   * @param {number} ownSeat
   * @param {Send} send
   * @param {Partial<Setup>} own What markup that is shared by all the racers leaves out.
   */
  static async open(ownSeat, send, own) {
    /** @type {Setup} */
    const setup = { ...jsonById("play-setup"), ...own };
    const game = await import(setup.script);
    return new RaceView(ownSeat, send, game, setup.ticket && new PlayController(setup, game, {}));
  }

  /**
   * @param {number} ownSeat
   * @param {Send} send
   * @param {GameModule} game
   * @param {PlayController | null} controller
   */
  constructor(ownSeat, send, game, controller) {
    this.#ownSeat = ownSeat;
    this.#people = new PeopleList(byId("people-in-race"), send);
    this.#controller = controller;
    this.#rivals = new RivalBoards(byId("rivals"), game);
    sendOnSubmit(byId("give-up"), send, () => ({ type: "give_up" }));
    byId("call-off").addEventListener("click", () => send({ type: "call_off" }));
  }

  close() {
    clearInterval(this.#ticker);
    this.#controller?.close();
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
        classes: `${lane === own ? "own" : ""} ${classOf(lane)}`,
      })),
      race.lanes.length - shown.length,
    );
    const rivals = shown.filter((lane) => lane !== own && !lane.is_forfeit);
    const seen = boards?.race === race.number ? boards : null;
    this.#rivals.draw(rivals, seen);
    byId("boards-withheld").hidden =
      Boolean(seen) || own?.outcome === "open" || room.phase !== "racing";

    const isHost = room.host === this.#ownSeat;
    const racing = race.lanes.filter(({ outcome }) => outcome === "open");
    setText(byId("verdict"), verdictFor(own, race, room));
    byId("awaiting").hidden = !own || own.outcome === "open" || racing.length === 0;
    byId("give-up").hidden = own?.outcome !== "open";
    byId("give-up").dataset.confirm = costOfDroppingOut(race);
    const mayCallOff = isHost || (room.is_quick && own);
    byId("call-off").hidden = !mayCallOff || !race.can_call_off;
    document.getElementById("daily-link")?.toggleAttribute("hidden", own?.outcome !== "abandoned");
    byId("removals").hidden = !isHost;
    if (isHost && room !== this.#listed) {
      this.#listed = room;
      this.#people.draw(room, this.#ownSeat);
    }
    if (!this.#controller && race !== this.#timed) this.#runSpectatorClock(race);
  }

  /** @param {Race} race */
  #runSpectatorClock(race) {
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
    .sort(bestFirst)
    .slice(0, MOST_LANES)
    .sort((a, b) => a.seat - b.seat);
  return own ? [own, ...others] : others;
}

/** @param {RaceLane} lane */
function classOf({ outcome }) {
  if (outcome === "open") return "";
  return outcome === "won" ? "finished" : "out";
}
