/** One race on the room's page: the player's own board, if they are racing, and everyone's lanes. */

/** @import { Setup } from "../play/play-controller.js" */
/** @import { GameModule } from "../protocol.js" */
/** @import { Entrant } from "./entrants.js" */
/** @import { Boards, Race, Room, Send } from "./messages.js" */

import { byId, jsonById, setText } from "../dom.js";
import { minutesAndSeconds } from "../format.js";
import { HostControls } from "../nights/host-controls.js";
import { PlayController } from "../play/play-controller.js";
import { sleep } from "../sleep.js";
import { entrantsOf, leaders } from "./entrants.js";
import { Lanes } from "./lanes.js";
import { drawLineUp } from "./line-up.js";
import { laneOf, sendOnSubmit } from "./messages.js";
import { OwnResult } from "./own-result.js";
import { PeopleList } from "./people.js";
import { RivalBoards } from "./rival-boards.js";
import { costOfDroppingOut, newsOf, noteFor, verdictFor } from "./words.js";

/** In a larger field, news of every finish would drown the board's own announcements. */
const MOST_ANNOUNCED = 8;
const LONGEST_ENDING_MS = 8000;
const AFTERGLOW_MS = 1200;

export class RaceView {
  #ownSeat;
  #people;
  #controller;
  #rivals;
  #hostControls;
  #lanes = new Lanes(byId("lanes"));
  #ownResult = new OwnResult(byId("own-result"), () => this.settled());
  /** Resolves once the player's board has played out its last move. @type {Promise<unknown>} */
  #ended;
  /** The keys of the rivals who were racing when last drawn. @type {Set<string>} */
  #racing = new Set();
  #hasFinished = false;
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
    this.#ended = new Promise((resolve) => {
      if (controller) controller.screen.onEnded = resolve;
      else resolve(null);
    });
    this.#rivals = new RivalBoards(byId("rivals"), game);
    this.#hostControls = new HostControls(byId("race-controls"), send);
    sendOnSubmit(byId("give-up"), send, () => ({ type: "give_up" }));
    byId("call-off").addEventListener("click", () => send({ type: "call_off" }));
  }

  /** Lets a finisher watch their last move play out, and their board light up. */
  async settled() {
    if (!this.#hasFinished) return;
    await Promise.race([this.#ended, sleep(LONGEST_ENDING_MS)]);
    await sleep(AFTERGLOW_MS);
  }

  close() {
    clearInterval(this.#ticker);
    this.#ownResult.close();
    this.#controller?.close();
  }

  /**
   * @param {Room} room
   * @param {Race} race
   * @param {Boards | null} boards
   */
  draw(room, race, boards) {
    const own = laneOf(race, this.#ownSeat);
    this.#hasFinished = own?.outcome === "won" || own?.outcome === "lost";
    const shown = leaders(race.lanes, own);
    const entrants = entrantsOf(room, shown, race.ghosts, this.#ownSeat);
    this.#lanes.draw(
      entrants.map((entrant) => ({
        ...entrant,
        goal: race.goal,
        note: noteFor(entrant, race),
        classes: classesOf(entrant),
      })),
      race.lanes.length - shown.length,
    );
    if (entrants.length <= MOST_ANNOUNCED) this.#announceFinishes(entrants, race);
    const lineUp = document.getElementById("line-up");
    if (lineUp && room.phase === "countdown") drawLineUp(lineUp, entrants);
    const rivals = shown.filter((lane) => lane !== own && !lane.is_forfeit);
    const seen = boards?.race === race.number ? boards : null;
    this.#rivals.draw(rivals, seen);
    byId("boards-withheld").hidden =
      Boolean(seen) || own?.outcome === "open" || room.phase !== "racing";

    const isHost = room.host === this.#ownSeat;
    const racing = race.lanes.filter(({ outcome }) => outcome === "open");
    setText(byId("verdict"), verdictFor(own, race, room));
    const isOut = own ? own.outcome !== "open" : race.kind === "quick";
    if (isOut && room.phase !== "results") this.#ownResult.draw(own);
    byId("awaiting").hidden = !own || own.outcome === "open" || racing.length === 0;
    byId("give-up").hidden = own?.outcome !== "open";
    byId("give-up").dataset.confirm = costOfDroppingOut(room, this.#ownSeat);
    const mayCallOff = isHost || (room.is_quick && own);
    byId("call-off").hidden = !mayCallOff || !race.can_call_off;
    document.getElementById("daily-link")?.toggleAttribute("hidden", own?.outcome !== "abandoned");
    byId("removals").hidden = !isHost || race.kind !== "room";
    if (isHost && room !== this.#listed) {
      this.#listed = room;
      this.#people.draw(room, this.#ownSeat);
    }
    this.#hostControls.draw(room, this.#ownSeat);
    if (race.is_hurried && byId("hurried").hidden) {
      byId("hurried").hidden = false;
      // A Daily's attempt does not end with the race, so its own socket says nothing of this.
      if (race.on_daily) this.#controller?.screen.clock.endRaceIn(race.ends_in_ms);
    }
    if (!this.#controller && race !== this.#timed) this.#runSpectatorClock(race);
  }

  /**
   * @param {Entrant[]} entrants
   * @param {Race} race
   */
  #announceFinishes(entrants, race) {
    const rivals = entrants.filter(({ isOwn }) => !isOwn);
    const done = rivals.filter(({ key, outcome }) => outcome !== "open" && this.#racing.has(key));
    this.#racing = new Set(rivals.filter((x) => x.outcome === "open").map(({ key }) => key));
    if (done.length) setText(byId("lane-news"), done.map((x) => newsOf(x, race)).join(" "));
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

/** @param {Entrant} entrant */
function classesOf({ isOwn, label, outcome }) {
  const standing = { open: "", won: "finished" }[outcome] ?? "out";
  return `${isOwn ? "own" : ""} ${label ? "ghost" : ""} ${standing}`;
}
