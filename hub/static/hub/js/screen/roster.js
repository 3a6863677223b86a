/** A list of any length, in as many columns as make its names largest. It never scrolls. */

import { make, setText } from "../dom.js";

/**
 * @typedef {object} Row
 * @property {string | number} key
 * @property {string} name
 * @property {string} colour
 * @property {number | null} [place] A list of bare names has none.
 * @property {string} [label] It stays whole when the name is cut short.
 * @property {string} [note]
 * @property {number} [done] How much of the row is filled, from 0 to 1.
 * @property {string} [look] Any of finished, out, up.
 */

/** In ems: the room that a row needs. */
const [LINE, NAME, NAME_AND_FIGURES] = [1.5, 10.5, 14.5];
/** Up to this many rows can spare some size, and are given that many more ems for full names. */
const [MOST_WITH_ROOM, SPARE] = [50, 2.5];
/** Of the list's height, so that a few names do not become a poster. */
const LARGEST_TEXT = 1 / 13;
const MOST_COLUMNS = 8;
const SLIDE = { duration: 450, easing: "ease-in-out" };
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class Roster {
  #list;
  /** @type {Map<Row["key"], HTMLElement>} */
  #items = new Map();

  /** @param {HTMLElement} list */
  constructor(list) {
    this.#list = list;
  }

  clear() {
    this.#items.clear();
    this.#list.replaceChildren();
  }

  /** @param {Row[]} rows */
  draw(rows) {
    const before = new Map([...this.#items.values()].map((item) => [item, positionOf(item)]));
    this.#items = new Map(rows.map((row) => [row.key, this.#update(row)]));
    const items = [...this.#items.values()];
    for (const item of before.keys()) if (!items.includes(item)) item.remove();
    items.forEach((item, at) => {
      const there = this.#list.children[at] ?? null;
      if (there !== item) this.#list.insertBefore(item, there);
    });
    const ems = rows[0]?.place === undefined ? NAME : NAME_AND_FIGURES;
    this.#fit(rows.length, ems + (rows.length <= MOST_WITH_ROOM ? SPARE : 0));
    if (!reducedMotion.matches) for (const item of items) slide(item, before.get(item));
  }

  /** @type {(count: number, ems: number) => void} */
  #fit(count, ems) {
    const { clientWidth: width, clientHeight: height, style } = this.#list;
    let best = { columns: 1, lines: 1, size: 0 };
    for (let columns = 1; columns <= MOST_COLUMNS; columns++) {
      const lines = Math.max(1, Math.ceil(count / columns));
      const size = Math.min(height / lines / LINE, width / columns / ems, height * LARGEST_TEXT);
      if (size > best.size) best = { columns, lines, size };
    }
    style.setProperty("--columns", String(best.columns));
    style.setProperty("--lines", String(best.lines));
    style.fontSize = `${Math.floor(best.size)}px`;
  }

  /** @param {Row} row */
  #update({ key, name, colour, place, label = "", note = "", done = 0, look = "" }) {
    const item =
      this.#items.get(key) ??
      make(
        "li",
        "",
        place === undefined ? make("span", "tent") : make("span", "roster-place"),
        make("bdi", ""),
        make("span", "roster-label"),
        make("span", "roster-note"),
      );
    item.className = look;
    item.style.setProperty("--done", String(done));
    item.style.setProperty("--tent", colour);
    [String(place ?? ""), name, label, note].forEach((text, at) => {
      setText(item.children[at] ?? null, text);
    });
    return item;
  }
}

/** @param {HTMLElement} item */
function positionOf(item) {
  return { x: item.offsetLeft, y: item.offsetTop };
}

/** @type {(item: HTMLElement, from?: {x: number, y: number}) => void} */
function slide(item, from) {
  const { x, y } = positionOf(item);
  if (!from) item.animate({ opacity: [0, 1], scale: [0.7, 1] }, SLIDE);
  else if (from.x !== x || from.y !== y) {
    item.animate({ translate: [`${from.x - x}px ${from.y - y}px`, "0 0"] }, SLIDE);
  }
}
