/** @import { At, Floor, Wind } from "./rules/grid.js" */

import { readFloor } from "./rules/rows.js";

const SVG = "http://www.w3.org/2000/svg";

/**
 * Something that the templates mark with `data-<name>`.
 * @param {ParentNode} root
 * @param {string} name
 */
export function part(root, name) {
  return /** @type {HTMLElement} */ (root.querySelector(`[data-${name}]`));
}

/** @type {(root: ParentNode, name: string) => HTMLElement[]} */
export const parts = (root, name) =>
  Array.from(/** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll(`[data-${name}]`)));

/** @type {(className: string, ...children: (Node | string)[]) => HTMLElement} */
export function box(className, ...children) {
  const element = Object.assign(document.createElement("div"), { className });
  element.append(...children);
  return element;
}

/**
 * One of the drawings in sprites.html.
 * @param {string} name
 */
export function sprite(name) {
  const drawing = document.createElementNS(SVG, "svg");
  drawing.ariaHidden = "true";
  drawing.dataset.sprite = name;
  drawing.appendChild(document.createElementNS(SVG, "use")).setAttribute("href", `#ember-${name}`);
  return drawing;
}

/**
 * Stands an element of one of the field's layers on a tile.
 * @type {(element: HTMLElement, at: At) => HTMLElement}
 */
export function place(element, [row, column]) {
  element.style.setProperty("--row", String(row));
  element.style.setProperty("--column", String(column));
  return element;
}

/**
 * The floor that a template sets out in `data-rows`, and optionally `data-wind`, `data-number`
 * and `data-stock`, the number of torches.
 * @param {HTMLElement} element
 * @returns {Floor}
 */
export function sceneOf({ dataset: { rows = "", wind = "E", number = "1", stock } }) {
  const floor = readFloor(rows.trim().split(/\s+/));
  return {
    ...floor,
    floor: Number(number),
    wind: /** @type {Wind} */ (wind),
    torches: Number(stock ?? floor.torches),
  };
}
