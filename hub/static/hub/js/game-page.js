/** Runs the script of a game's own page, such as its lesson, with a `Host` that stores no moves. */

/** @import { PageModule } from "./protocol.js" */

import { byId } from "./dom.js";
import { preferences } from "./preferences.js";
import { sound } from "./sound.js";

const root = byId("game-page");
if (root.dataset.script) {
  /** @type {PageModule} */
  const page = await import(root.dataset.script);
  page.open(root, {
    sound,
    announce: (text) => byId("announcer").replaceChildren(text),
    preference: (key, fallback) => preferences.get(key, fallback),
    remember: (key, value) => preferences.set(key, value),
  });
}
