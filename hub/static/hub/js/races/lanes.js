import { make, setText } from "../dom.js";

/**
 * @typedef {object} Lane
 * @property {string | number} key
 * @property {string} name
 * @property {string} [label] What the lane is, if it is not a person racing now.
 * @property {number} progress
 * @property {number} goal
 * @property {string} [note] Shown in place of the progress.
 * @property {string} [colour] The racer's colour.
 * @property {string} [classes] Any of own, ghost, finished, out.
 */

/** Draws progress lanes, keeping each one's element so that its flame glides. */
export class Lanes {
  #list;
  /** @type {Map<string | number, HTMLElement>} */
  #rows = new Map();
  #more = make("li", "more");

  /** @param {HTMLElement} list */
  constructor(list) {
    this.#list = list;
  }

  /**
   * @param {Lane[]} lanes
   * @param {number} unshown
   */
  draw(lanes, unshown = 0) {
    this.#rows = new Map(lanes.map((lane) => [lane.key, this.#update(lane)]));
    this.#more.textContent = interpolate(gettext("and %(count)s more"), { count: unshown }, true);
    const wanted = [...this.#rows.values(), ...(unshown ? [this.#more] : [])];
    const { children } = this.#list;
    if (wanted.length !== children.length || wanted.some((row, at) => row !== children[at])) {
      this.#list.replaceChildren(...wanted);
    }
  }

  /** @param {Lane} lane */
  #update({ key, name, label = "", progress, goal, note, colour = "", classes = "" }) {
    const row =
      this.#rows.get(key) ??
      make(
        "li",
        "",
        make("span", "racer", make("bdi", ""), " ", make("span", "racer-kind")),
        make("span", "lane-track"),
        make("span", "lane-note"),
      );
    row.className = `lane ${classes}`;
    row.style.setProperty("--done", `${goal ? (100 * progress) / goal : 0}%`);
    row.style.setProperty("--tent", colour);
    setText(row.querySelector("bdi"), name);
    setText(row.querySelector(".racer-kind"), label);
    setText(row.lastElementChild, note ?? (goal ? `${progress}/${goal}` : ""));
    return row;
  }
}
