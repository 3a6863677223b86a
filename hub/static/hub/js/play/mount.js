/** @import { Board, GameModule } from "../protocol.js" */
/** @import { Ticket } from "./session.js" */

import { byId } from "../dom.js";
import { pageHost } from "../page-host.js";
import { wireSoundSwitch } from "../sound.js";

/**
 * What `hub.attempts.views.play_context` tells the page.
 * @typedef {object} Setup
 * @property {string} script
 * @property {string} level
 * @property {"daily" | "free" | "race"} mode
 * @property {boolean} timed
 * @property {number | null} limit_ms
 * @property {number} [closes_in_ms]
 * @property {number | null} [ends_in_ms] What is left of the room's race, on a Daily.
 * @property {string} sign_in_url
 * @property {Ticket | null} ticket
 */

/**
 * Loads the game's script and hands it its part of the page.
 * @param {Setup} setup
 * @param {(move: string) => void} play
 * @returns {Promise<Board>}
 */
export async function mountBoard(setup, play) {
  /** @type {GameModule} */
  const game = await import(setup.script);
  wireSoundSwitch(/** @type {HTMLInputElement} */ (byId("sound")));
  return game.mount(byId("board"), {
    ...pageHost,
    level: setup.level,
    mode: setup.mode,
    settings: byId("settings"),
    play,
  });
}
