/** Draws the guide's diagrams with the real field, and works their forecasts out by the rules. */

import { part, parts, sceneOf } from "./elements.js";
import { Field } from "./field.js";
import { blaze } from "./rules/blaze.js";

/** @param {HTMLElement} root */
export function open(root) {
  for (const figure of parts(root, "rows")) {
    let floor = sceneOf(figure);
    for (let turn = 0; turn < Number(figure.dataset.after ?? 0); turn++) floor = blaze(floor).floor;
    const field = new Field(part(figure, "diagram"), gettext("A diagram of the field"));
    field.draw(floor, blaze(floor));
  }
}
