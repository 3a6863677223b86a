/** Draws each floor on the editor's desk, and steps through its par line. */

import { part, parts } from "./elements.js";
import { Field } from "./field.js";
import { blaze } from "./rules/blaze.js";
import { stopsOf } from "./walkthrough.js";

for (const root of parts(document.body, "review")) {
  const stops = stopsOf(JSON.parse(root.querySelector("script")?.textContent ?? ""));
  const field = new Field(part(root, "field"), root.querySelector("h2")?.textContent ?? "");
  let shown = 0;

  /** @param {number} index */
  const go = (index) => {
    const stop = stops[index];
    if (!stop) return;
    shown = index;
    const isPlan = index > 0 && !stop.blaze;
    field.draw(stop.run, isPlan ? blaze(stop.run) : null);
    part(root, "caption").textContent = stop.caption;
    part(root, "back").ariaDisabled = String(index === 0);
    part(root, "forward").ariaDisabled = String(index === stops.length - 1);
  };

  part(root, "back").addEventListener("click", () => go(shown - 1));
  part(root, "forward").addEventListener("click", () => go(shown + 1));
  go(0);
}
