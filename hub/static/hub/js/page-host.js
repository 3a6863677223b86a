/** @import { PageHost } from "./protocol.js" */

import { byId } from "./dom.js";
import { keyName } from "./keyboard.js";
import { preferences } from "./preferences.js";
import { sound } from "./sound.js";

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
