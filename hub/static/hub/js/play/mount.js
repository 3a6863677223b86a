/** @import { Board, GameModule } from "../protocol.js" */
/** @import { Ticket } from "./session.js" */

import { byId } from "../dom.js";
import { Preferences } from "../preferences.js";

/**
 * What `hub.attempts.pages.play_context` tells the page.
 * @typedef {object} Setup
 * @property {string} script
 * @property {string} level
 * @property {boolean} timed
 * @property {number | null} limit_ms
 * @property {Ticket | null} ticket
 * @property {Record<string, boolean | string>} preferences
 * @property {string} preferences_url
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
  const preferences = new Preferences(setup.preferences, setup.preferences_url);
  return game.mount(byId("board"), {
    level: setup.level,
    play,
    announce: (text) => byId("announcer").replaceChildren(text),
    preference: (key, fallback) => preferences.get(key, fallback),
    remember: (key, value) => preferences.set(key, value),
  });
}
