import { drawDiagram } from "./diagrams.js";
import { parts } from "./elements.js";

/** @param {HTMLElement} root */
export function open(root) {
  for (const figure of parts(root, "rows")) drawDiagram(figure);
}
