/** @import { PageHost } from "./protocol.js" */

import { byId } from "./dom.js";
import { preferences } from "./preferences.js";
import { sound } from "./sound.js";

const TAKES_KEYS = "dialog, select, textarea, input:not([type=checkbox], [type=radio])";
/** Marks count too: Thai and Devanagari layouts have them on letter keys. */
const OTHER_SCRIPT = /(?!\p{Script=Latin})[\p{Letter}\p{Mark}]/u;

/**
 * What a game is handed on every page, whether or not its moves are stored.
 * @type {PageHost}
 */
export const pageHost = {
  sound,
  keyName,
  announce: (text) => byId("announcer").replaceChildren(text),
  preference: (key, fallback) => preferences.get(key, fallback),
  remember: (key, value) => preferences.set(key, value),
};

/**
 * Names a key press, so that a game's shortcuts work on any keyboard layout.
 * @type {PageHost["keyName"]}
 */
function keyName(event, positions = []) {
  const { key, code, target } = event;
  if (event.altKey || (target instanceof Element && target.closest(TAKES_KEYS))) return "";
  const onQwerty = /^Key([A-Z])$/.exec(code)?.[1];
  const name = (onQwerty && OTHER_SCRIPT.test(key) ? onQwerty : key).toLowerCase();
  if (event.ctrlKey || event.metaKey) return `ctrl+${event.shiftKey ? "shift+" : ""}${name}`;
  // An on-screen keyboard may give no position, and then the letter has to stand for it.
  const position = code || `Key${key.toUpperCase()}`;
  return positions.includes(position) ? position : name;
}
