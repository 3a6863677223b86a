/** The keyboard's cursor. Only its square is in the tab order. */

/** @import { Meadow } from "./meadow.js" */

/** @type {Record<string, [number, number]>} */
const STEPS = {
  arrowup: [-1, 0],
  arrowdown: [1, 0],
  arrowleft: [0, -1],
  arrowright: [0, 1],
  home: [0, -Infinity],
  end: [0, Infinity],
};

export class Cursor {
  square = 0;
  /** @type {Meadow | null} */
  #meadow = null;

  /**
   * @param {HTMLElement} root
   * @param {Record<string, (square: number) => void>} actions By the key's name in lower case.
   */
  constructor(root, actions) {
    document.addEventListener("keydown", (event) => {
      const key = event.key.toLowerCase();
      const target = /** @type {HTMLElement} */ (event.target);
      const inGrid = this.#meadow?.grid.contains(target);
      const nearby = target === document.body || root.contains(target);
      const chord = event.altKey || ((event.ctrlKey || event.metaKey) && key !== "z");
      // Space and Enter belong to whichever button has the focus.
      const taken =
        (!inGrid && (key === " " || key === "enter")) || target.closest("dialog, select");
      if (!this.#meadow || !nearby || chord || taken) return;
      const [step, action] = [STEPS[key], actions[key]];
      if (!step && !action) return;
      event.preventDefault();
      this.#meadow.grid.classList.remove("pointing");
      if (step) this.#step(this.#meadow.size, step);
      else if (!event.repeat || key === "z") action?.(this.square);
    });
  }

  /** @param {Meadow | null} meadow */
  follow(meadow) {
    this.#meadow = meadow;
    if (!meadow) return;
    meadow.grid.addEventListener("pointerdown", () => meadow.grid.classList.add("pointing"));
    meadow.grid.addEventListener("focusin", ({ target }) => {
      this.square = meadow.squares.indexOf(/** @type {HTMLElement} */ (target));
      for (const square of meadow.squares) square.tabIndex = square === target ? 0 : -1;
    });
    meadow.squares[this.square]?.focus({ preventScroll: true });
  }

  /**
   * @param {number} size
   * @param {[number, number]} step
   */
  #step(size, [down, right]) {
    /** @param {number} value */
    const within = (value) => Math.max(0, Math.min(size - 1, value));
    const row = within(Math.floor(this.square / size) + down);
    this.#meadow?.squares[row * size + within((this.square % size) + right)]?.focus();
  }
}
