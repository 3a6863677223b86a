/** @import { Board } from "../protocol.js" */
/** @import { Snapshot } from "./session.js" */

import { buttonById, byId } from "../dom.js";
import { ClockFace } from "./clock-face.js";
import { Cover } from "./cover.js";

/** Shows each state of a `Session` on the play page. */
export class PlayScreen {
  #board;
  #timed;
  #root = byId("board");
  #saving = byId("saving");
  cover = new Cover();
  clock;
  pauseButton = buttonById("pause");
  isShowingBoard = false;
  /** @type {(justNow: boolean, snapshot: Snapshot) => void} */
  onEnded = () => {};

  /**
   * @param {Board} board
   * @param {{timed: boolean, limit_ms: number | null}} setup
   */
  constructor(board, { timed, limit_ms }) {
    this.#board = board;
    this.#timed = timed;
    this.clock = new ClockFace(byId("clock"), limit_ms);
  }

  /**
   * @param {Snapshot} snapshot
   * @param {string[]} unsaved
   */
  running({ view, clock }, unsaved) {
    this.isShowingBoard = true;
    this.#root.inert = this.pauseButton.disabled = false;
    this.cover.lift();
    this.clock.set(clock.elapsed_ms, true);
    this.#board.show(view, unsaved);
  }

  /** @param {Snapshot} snapshot */
  stopped({ clock }) {
    if (clock.state === "waiting") this.cover.invite();
    else this.paused();
    this.clock.set(clock.elapsed_ms, false);
  }

  paused() {
    this.#takeBoardAway();
    const text = gettext("The clock is stopped and your marks are kept.");
    this.cover.show(gettext("Paused"), text, gettext("Resume"));
  }

  /** @param {Snapshot} snapshot */
  ended(snapshot) {
    const justNow = this.isShowingBoard;
    this.isShowingBoard = false;
    this.pauseButton.hidden = true;
    this.clock.settle(snapshot.clock.elapsed_ms);
    if (snapshot.view) {
      this.#root.inert = false;
      this.cover.lift();
      this.#board.finish(snapshot.view, snapshot.outcome);
    } else {
      this.cover.show(gettext("Closed"), gettext("This puzzle closed before you saw it."));
    }
    this.onEnded(justNow, snapshot);
  }

  /**
   * @param {any[]} events
   * @param {any} view
   * @param {string[]} unsaved
   */
  revealed(events, view, unsaved) {
    this.#board.reveal(events, view, unsaved);
  }

  /** @param {number} elapsedMs */
  pulsed(elapsedMs) {
    this.clock.correct(elapsedMs);
  }

  /** @param {number} unsaved */
  saving(unsaved) {
    this.#saving.textContent = unsaved ? gettext("Not saved yet") : gettext("Saved");
    this.#saving.className = unsaved ? "saving behind" : "saving saved";
  }

  /** @param {string} message */
  refused(message) {
    const notice = byId("refusal");
    notice.textContent = message;
    setTimeout(() => notice.replaceChildren(), 6000);
  }

  lost() {
    this.#takeBoardAway();
    const text = this.#timed
      ? gettext("The server is out of reach. Your clock is stopped and your moves are kept.")
      : gettext("The server is out of reach. Your moves are kept.");
    this.cover.show(gettext("Reconnecting…"), text);
  }

  superseded() {
    this.#takeBoardAway();
    const text = gettext("You have opened this puzzle in another tab or on another device.");
    this.cover.show(gettext("Open elsewhere"), text, gettext("Play here"));
  }

  /** @param {string} message */
  gone(message) {
    this.#takeBoardAway();
    this.cover.deadEnd(gettext("This cannot be played"), message);
  }

  #takeBoardAway() {
    this.isShowingBoard = false;
    this.#board.cover();
    this.#root.inert = this.pauseButton.disabled = true;
    this.clock.stop();
  }
}
