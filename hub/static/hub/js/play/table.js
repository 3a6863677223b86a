/** Wires a game's board, the screen and a session together for one player's own attempt. */

/** @import { Board } from "../protocol.js" */
/** @import { Setup } from "./mount.js" */
/** @import { Ticket } from "./session.js" */

import { jsonById } from "../dom.js";
import { preferences } from "../preferences.js";
import { mountBoard } from "./mount.js";
import { offerReport } from "./report.js";
import { showResultCard } from "./result-card.js";
import { PlayScreen } from "./screen.js";
import { Session } from "./session.js";

/**
 * @typedef {object} Mode What a page adds to the table.
 * @property {(screen: PlayScreen) => Promise<Ticket | null>} [askForTicket] Called by Start.
 * @property {(ticket: Ticket) => void} [onTicket]
 */

export class Table {
  #setup;
  #board;
  #mode;
  /** @type {Session | null} */
  #session = null;
  #listening = new AbortController();
  screen;

  /**
   * Brings the page's attempts/table.html to life.
   * @param {Mode} mode
   */
  static async open(mode) {
    /** @type {Setup} */
    const setup = jsonById("play-setup");
    /** @type {Table} */
    const table = new Table(
      setup,
      await mountBoard(setup, (move) => table.#session?.play(move)),
      mode,
    );
    return table;
  }

  /**
   * @param {Setup} setup
   * @param {Board} board
   * @param {Mode} mode
   */
  constructor(setup, board, mode) {
    this.#setup = setup;
    this.#board = board;
    this.#mode = mode;
    this.screen = new PlayScreen(board, setup);
    this.screen.cover.button.addEventListener("click", () => this.start());
    this.screen.pauseButton.addEventListener("click", () => this.#stepAway());
    this.screen.clock.onZero = () => this.#session?.beat();
    document.addEventListener("visibilitychange", () => document.hidden && this.#stepAway(), {
      signal: this.#listening.signal,
    });
    if (setup.ticket) this.#connect(setup.ticket);
    else this.screen.cover.button.disabled = false;
  }

  async start() {
    if (!this.#session) {
      const ticket = await this.#mode.askForTicket?.(this.screen);
      if (ticket) this.#connect(ticket);
    }
    if (!document.hidden) this.#session?.resume();
  }

  close() {
    this.#listening.abort();
    this.#session?.close();
    this.#board.cover();
  }

  get #clockCanStop() {
    return this.#setup.timed && this.#setup.mode !== "race";
  }

  /** @param {Ticket} ticket */
  #connect(ticket) {
    this.#mode.onTicket?.(ticket);
    preferences.send();
    if (ticket.report) offerReport(ticket.report);
    this.screen.onEnded = (justNow) => {
      if (ticket.result) showResultCard(ticket.result, this.#board, justNow);
    };
    this.#session = new Session(ticket, this.screen, !this.#clockCanStop);
  }

  #stepAway() {
    if (!this.#clockCanStop) return;
    this.#session?.pause();
    if (this.screen.isShowingBoard) this.screen.paused();
  }
}
