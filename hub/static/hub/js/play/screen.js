/** @import { Board } from "../protocol.js" */
/** @import { Setup } from "./mount.js" */
/** @import { Snapshot } from "./session.js" */

import { buttonById, byId } from "../dom.js";
import { minutesAndSeconds } from "../format.js";
import { sound } from "../sound.js";
import { ClockFace } from "./clock-face.js";
import { Cover } from "./cover.js";

/** Shows each state of a `Session` on the play page. */
export class PlayScreen {
  #board;
  #setup;
  #countdown = 0;
  #play = byId("play");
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
    this.clock = new ClockFace(setup);
    this.clock.onTick = () => this.cover.showsAway && this.#showAway();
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
    this.#read(snapshot);
    if (snapshot.clock.state === "waiting") this.cover.invite();
    else if (couldNotSave) this.#showPause(gettext("The server could not save."));
    else this.paused();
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
    this.clock.pause();
    this.#showPause();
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
    this.clock.confirm(elapsedMs);
  }

  acknowledged() {
    this.clock.confirm();
  }

  /**
   * @param {number} unsaved
   * @param {{moves: number, isOver: boolean}} [attempt] Told to the page, once it is known.
   */
  saving(unsaved, attempt) {
    if (attempt) this.#play.dispatchEvent(new CustomEvent("fireside:play", { detail: attempt }));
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
    const sentences = [gettext("The server is out of reach."), this.#stateOfTheClock()];
    if (this.clock.countsAway) {
      sentences.push(gettext("This counts as time away, unless the server is at fault."));
    }
    this.cover.show(gettext("Reconnecting…"), sentences.join(" "));
  }

  superseded() {
    this.#takeBoardAway();
    const text = gettext("You have opened this puzzle in another tab or on another device.");
    this.cover.show(gettext("Open elsewhere"), text, gettext("Play here"));
  }

  /** @param {string} message */
  signedOut(message) {
    this.#takeBoardAway();
    const next = encodeURIComponent(location.pathname + location.search);
    const link = { href: `${this.#setup.sign_in_url}?next=${next}`, label: gettext("Sign in") };
    this.cover.deadEnd(gettext("Signed out"), message, link);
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

  /** @param {string} [cause] */
  #showPause(cause = "") {
    this.#takeBoardAway();
    const { countsAway, isAway } = this.clock;
    const cost = isAway
      ? gettext("Time away counts towards your rank.")
      : gettext("This stop was the server’s doing, so it is not time away.");
    const sentences = [cause, this.#stateOfTheClock(), countsAway ? cost : ""];
    this.cover.show(gettext("Paused"), sentences.join(" ").trim(), gettext("Resume"));
    if (isAway) this.#showAway();
  }

  #stateOfTheClock() {
    if (this.#setup.mode === "race" || this.clock.isInRace) {
      return gettext("Your moves are kept, but the race’s clock runs on.");
    }
    return this.#setup.timed
      ? gettext("The clock is stopped and your moves are kept.")
      : gettext("Your moves are kept.");
  }

  #showAway() {
    const running = minutesAndSeconds(Math.floor(this.clock.elapsedMs / 1000));
    const away = minutesAndSeconds(Math.floor(this.clock.awayMs / 1000));
    this.cover.showAway(
      interpolate(gettext("%(running)s + %(away)s away"), { running, away }, true),
    );
  }

  #takeBoardAway() {
    clearInterval(this.#countdown);
    this.isShowingBoard = false;
    this.#board.cover();
    this.#root.inert = this.pauseButton.disabled = true;
    if (this.#setup.mode !== "race") this.clock.lose();
  }
}
