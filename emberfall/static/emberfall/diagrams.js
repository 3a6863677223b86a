import { part, sceneOf } from "./elements.js";
import { Field } from "./field.js";
import { blaze } from "./rules/blaze.js";

/**
 * Draws a figure's scene with the real field, and works its forecast out by the rules.
 * @param {HTMLElement} figure
 */
export function drawDiagram(figure) {
  let floor = sceneOf(figure);
  for (let turn = 0; turn < Number(figure.dataset.after ?? 0); turn++) floor = blaze(floor).floor;
  const field = new Field(part(figure, "diagram"), gettext("A diagram of the field"));
  field.draw(floor, blaze(floor));
}
