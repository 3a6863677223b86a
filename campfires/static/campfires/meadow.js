/** Draws a meadow as an ARIA grid. It knows no rules and takes no input. */

import { chooseCloths } from "./cloth.js";

const SVG = "http://www.w3.org/2000/svg";

/** @typedef {"empty" | "ash" | "auto-ash" | "fire"} Shown */

export class Meadow {
  /** @type {HTMLElement[]} */
  squares = [];
  #camps;

  /**
   * @param {HTMLElement} frame
   * @param {string[]} rows
   */
  constructor(frame, rows) {
    this.size = rows.length;
    this.#camps = [...rows.join("")];
    this.grid = element("grid", "meadow");
    this.grid.ariaLabel = gettext("Meadow");
    this.grid.style.setProperty("--size", String(this.size));
    const cloths = chooseCloths(this.#camps, this.size);
    rows.forEach((camps, index) => {
      const row = element("row", "meadow-row");
      row.style.setProperty("--row", String(index));
      for (const camp of camps) {
        const square = element("gridcell", "square");
        square.tabIndex = this.squares.length ? -1 : 0;
        square.style.setProperty("--cloth", `var(--cloth-${cloths.get(camp)})`);
        this.squares.push(square);
        row.append(square);
      }
      this.grid.append(row);
    });
    frame.replaceChildren(this.grid, this.#seams());
  }

  /**
   * @param {Shown[]} marks
   * @param {number[]} conflicts
   */
  draw(marks, conflicts) {
    this.squares.forEach((square, index) => {
      const mark = marks[index] ?? "empty";
      square.ariaInvalid = conflicts.includes(index) ? "true" : null;
      if (square.dataset.mark === mark) return;
      square.dataset.mark = mark;
      square.ariaLabel = this.#name(index, mark);
      square.replaceChildren(...(mark === "empty" ? [] : [drawing(mark)]));
    });
  }

  /**
   * @param {number} index
   * @param {Shown} mark
   */
  #name(index, mark) {
    const words = { empty: gettext("empty"), ash: gettext("ash"), fire: gettext("fire") };
    return interpolate(
      gettext("Row %(row)s, column %(column)s, camp %(camp)s, %(mark)s"),
      {
        row: Math.floor(index / this.size) + 1,
        column: (index % this.size) + 1,
        camp: this.#camps[index] ?? "",
        mark: words[mark === "auto-ash" ? "ash" : mark],
      },
      true,
    );
  }

  /** The camps' borders, as one drawing over the squares so that corners meet cleanly. */
  #seams() {
    const { size } = this;
    let path = "";
    this.#camps.forEach((camp, index) => {
      const [x, y] = [index % size, Math.floor(index / size)];
      if (x > 0 && this.#camps[index - 1] !== camp) path += `M${x} ${y}v1`;
      if (y > 0 && this.#camps[index - size] !== camp) path += `M${x} ${y}h1`;
    });
    const seams = svg("svg", { class: "seams", viewBox: `0 0 ${size} ${size}` });
    seams.ariaHidden = "true";
    seams.append(
      svg("path", { class: "seam", d: path }),
      svg("path", { class: "stitch", d: path }),
    );
    return seams;
  }
}

/** @param {Shown} mark */
function drawing(mark) {
  const picture = svg("svg", { "aria-hidden": "true" });
  picture.append(svg("use", { href: mark === "fire" ? "#campfires-fire" : "#campfires-ash" }));
  return picture;
}

/**
 * @param {string} role
 * @param {string} className
 */
function element(role, className) {
  const made = document.createElement("div");
  made.setAttribute("role", role);
  made.className = className;
  return made;
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 */
function svg(tag, attributes) {
  const made = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}
