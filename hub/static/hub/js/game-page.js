/** Runs the script of a game's own page, such as its lesson, with a `Host` that stores no moves. */

/** @import { PageModule } from "./protocol.js" */

import { byId } from "./dom.js";
import { pageHost } from "./page-host.js";

const root = byId("game-page");
if (root.dataset.script) {
  /** @type {PageModule} */
  const page = await import(root.dataset.script);
  page.open(root, pageHost);
}
