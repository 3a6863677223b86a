/** @import { Board } from "../protocol.js" */
/** @import { Setup } from "./mount.js" */
/** @import { Snapshot } from "./session.js" */

import { buttonById, byId } from "../dom.js";
import { sound } from "../sound.js";
import { ClockFace } from "./clock-face.js";
import { Cover } from "./cover.js";

/** Shows each state of a `Session` on the play page. */
export class PlayScreen {
  #board;
  #setup;
  #countdown = 0;
  #root = byId("board");
  #saving = byId("saving");
  cover = new Cover();
  clock;
  pauseButton = buttonById("pause");
  isShowingBoard = false;
  /** The player's own, as the server last confirmed it. */
  standing = { progress: 0, goal: 0 };
  /** @type {(justNow: boolean) => void} */
  onEnded = () => {};

  /**
   * @param {Board} board
   * @param {Setup} setup
   */
  constructor(board, setup) {
    this.#board = board;
    this.#setup = setup;
    this.clock = new ClockFace(byId("clock"), setup.limit_ms);
  }

  /**
   * @param {Snapshot} snapshot
   * @param {string[]} unsaved
   */
  running(snapshot, unsaved) {
    this.#read(snapshot);
    this.isShowingBoard = true;
    this.#root.inert = this.pauseButton.disabled = false;
    this.cover.lift();
    this.#board.show(snapshot.view, unsaved);
  }

  /**
   * @param {Snapshot} snapshot
   * @param {boolean} couldNotSave
   */
  stopped(snapshot, couldNotSave) {
    if (couldNotSave) this.#pausedByServer();
    else if (snapshot.clock.state === "waiting") this.cover.invite();
    else this.paused();
    this.#read(snapshot);
  }

  /** @param {number} opensInMs */
  countingDown(opensInMs) {
    clearInterval(this.#countdown);
    const opens = performance.now() + opensInMs;
    let shown = 0;
    const tick = () => {
      const seconds = Math.max(1, Math.ceil((opens - performance.now()) / 1000));
      if (seconds === shown) return;
      shown = seconds;
      this.cover.count(seconds);
      if (seconds <= 3) sound([{ pitch: 440, length: 0.12 }]);
    };
    this.#countdown = setInterval(tick, 50);
    tick();
  }

  /** @param {number} progress */
  progressed(progress) {
    this.standing.progress = progress;
  }

  isInSight() {
    return !document.hidden;
  }

  paused() {
    this.#takeBoardAway();
    const text = gettext("The clock is stopped and your marks are kept.");
    this.cover.show(gettext("Paused"), text, gettext("Resume"));
  }

  /** @param {Snapshot} snapshot */
  async ended(snapshot) {
    this.#read(snapshot);
    const justNow = this.isShowingBoard;
    this.isShowingBoard = false;
    this.pauseButton.hidden = true;
    this.clock.settle(snapshot.clock.elapsed_ms);
    if (snapshot.view) {
      this.#root.inert = false;
      this.cover.lift();
      await this.#board.finish(snapshot.view, snapshot.outcome);
    } else {
      this.cover.show(gettext("Closed"), gettext("This puzzle closed before you saw it."));
    }
    this.onEnded(justNow);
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
    const text =
      this.#setup.timed && this.#setup.mode !== "race"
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

  /** @param {Snapshot} snapshot */
  #read({ clock, progress, goal }) {
    clearInterval(this.#countdown);
    this.clock.read(clock);
    this.standing = { progress, goal };
  }

  #pausedByServer() {
    this.#takeBoardAway();
    const text = gettext(
      "The server could not save. Your clock is stopped and your moves are kept.",
    );
    this.cover.show(gettext("Paused"), text, gettext("Resume"));
  }

  #takeBoardAway() {
    clearInterval(this.#countdown);
    this.isShowingBoard = false;
    this.#board.cover();
    this.#root.inert = this.pauseButton.disabled = true;
    this.clock.stop();
  }
}
