/** Campfires in the browser: turns gestures into moves, and shows each before it is stored. */

/** @import { Board, Host } from "hub/protocol.js" */
/** @import { View } from "./marks.js" */

import { describeMove } from "./commentary.js";
import { dragStroke, shownMarks, tapMove, toggleMove } from "./gestures.js";
import { Cursor } from "./keys.js";
import { Position } from "./marks.js";
import { Meadow } from "./meadow.js";
import { watchPointer } from "./pointer.js";

/**
 * @param {HTMLElement} root
 * @param {Host} host
 * @returns {Board}
 */
export function mount(root, host) {
  return new CampfiresBoard(root, host);
}

/**
 * @param {HTMLElement} frame
 * @param {View} view
 */
export function watch(frame, { rows }) {
  frame.classList.add("campfires", "meadow-frame", "rival");
  const meadow = new Meadow(frame, rows);
  meadow.grid.ariaReadOnly = "true";
  return (/** @type {{marks: string}} */ { marks }) => {
    const position = new Position({ rows, marks, undo: [] });
    meadow.draw(shownMarks(position, false), position.conflicts);
  };
}

class CampfiresBoard {
  #root;
  #host;
  #cursor;
  #autoAsh;
  /** @type {Meadow | null} */
  #meadow = null;
  #position = new Position({ rows: [], marks: "", undo: [] });
  /** The squares crossed by a drag that has not yet been dropped. @type {number[]} */
  #crossed = [];
  #live = false;

  /**
   * @param {HTMLElement} root
   * @param {Host} host
   */
  constructor(root, host) {
    this.#root = root;
    this.#host = host;
    const tap = (/** @type {number} */ square) => this.#play(tapMove(this.#shown, square));
    this.#cursor = new Cursor(root, {
      " ": tap,
      enter: tap,
      x: (square) => this.#play(toggleMove(this.#shown, square, "ash")),
      f: (square) => this.#play(toggleMove(this.#shown, square, "fire")),
      z: () => this.#undo(),
    });
    this.#part("undo").addEventListener("click", () => this.#undo());
    this.#part("clear").addEventListener("click", () => {
      if (!this.#position.isBlank) this.#play("clear");
    });

    const autoAshKey = `campfires.auto-ash.${host.level}`;
    this.#autoAsh = /** @type {HTMLInputElement} */ (this.#part("auto-ash"));
    this.#autoAsh.checked = host.preference(autoAshKey, host.level !== "hard");
    this.#autoAsh.addEventListener("change", () => {
      host.remember(autoAshKey, this.#autoAsh.checked);
      this.#draw();
    });
  }

  /**
   * @param {View} view
   * @param {string[]} unsaved
   */
  show(view, unsaved) {
    this.#position = new Position(view);
    for (const move of unsaved) this.#position.play(move);
    this.#meadow ??= this.#layOut(view.rows);
    this.#live = true;
    this.#draw();
  }

  /**
   * @param {object[]} _events
   * @param {View} view
   * @param {string[]} unsaved
   */
  reveal(_events, view, unsaved) {
    this.show(view, unsaved);
  }

  cover() {
    this.#stopInput();
    this.#meadow = null;
    this.#part("meadow").replaceChildren();
  }

  /** @param {View} view */
  finish(view) {
    this.show(view, []);
    this.#stopInput();
    this.#part("controls").hidden = true;
    this.#meadow?.grid.setAttribute("aria-readonly", "true");
  }

  get #shown() {
    return shownMarks(this.#position, this.#autoAsh.checked);
  }

  /** @param {string[]} rows */
  #layOut(rows) {
    const meadow = new Meadow(this.#part("meadow"), rows);
    watchPointer(meadow.grid, meadow.size, {
      tap: (square) => this.#play(tapMove(this.#shown, square)),
      drag: (squares) => {
        this.#crossed = this.#live && !this.#position.isSolved ? squares : [];
        this.#draw();
      },
      drop: () => {
        const { verb, squares } = dragStroke(this.#shown, this.#crossed);
        this.#crossed = [];
        if (squares.length) this.#play([verb, ...squares].join(" "));
      },
    });
    this.#cursor.follow(meadow);
    return meadow;
  }

  #stopInput() {
    this.#live = false;
    this.#crossed = [];
    this.#cursor.follow(null);
  }

  #undo() {
    if (this.#position.history.length) this.#play("undo");
  }

  /** @param {string} move */
  #play(move) {
    if (!this.#live || this.#position.isSolved) return;
    this.#position.play(move);
    this.#draw();
    this.#host.play(move);
    this.#host.announce(describeMove(this.#position, move, true));
  }

  #draw() {
    const position = this.#position;
    const shown = this.#shown;
    const { verb, squares } = dragStroke(shown, this.#crossed);
    for (const square of squares) shown[square] = verb === "ash" ? "ash" : "empty";
    this.#meadow?.draw(shown, position.conflicts);
    this.#meadow?.grid.classList.toggle("solved", position.isSolved);
    // Not `disabled`, which would drop the keyboard's focus.
    this.#part("undo").ariaDisabled = String(position.history.length === 0);
    this.#part("clear").ariaDisabled = String(position.isBlank);
  }

  /** @param {string} name */
  #part(name) {
    return /** @type {HTMLElement} */ (this.#root.querySelector(`[data-${name}]`));
  }
}
