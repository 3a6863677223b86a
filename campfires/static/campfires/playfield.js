/** A meadow that can be marked: turns gestures into moves, and shows and sounds each at once. */

/** @import { PageHost } from "hub/protocol.js" */
/** @import { Annotation } from "./meadow.js" */

import { describeMove } from "./commentary.js";
import { dragStroke, shownMarks, tapMove, toggleMove } from "./gestures.js";
import { Cursor } from "./keys.js";
import { Position } from "./marks.js";
import { Meadow } from "./meadow.js";
import { part } from "./parts.js";
import { watchPointer } from "./pointer.js";
import { soundOf } from "./sounds.js";

export class Playfield {
  #frame;
  #host;
  #onMove;
  #cursor;
  /** @type {Meadow | null} */
  #meadow = null;
  /** The squares crossed by a drag that has not yet been dropped. @type {number[]} */
  #crossed = [];
  #live = false;
  position = Position.blank([]);
  options = { autoAsh: true, conflicts: true, letters: false };
  /** @type {Annotation | null} */
  annotation = null;
  /** If set, the only squares that a gesture may change. @type {number[] | null} */
  only = null;

  /**
   * @param {HTMLElement} root Holds a `[data-meadow]` frame.
   * @param {PageHost} host
   * @param {(move: string) => void} onMove
   * @param {Record<string, () => void>} [keys] Further keys, by `host.keyName`.
   */
  constructor(root, host, onMove, keys) {
    this.#frame = part(root, "meadow");
    this.#host = host;
    this.#onMove = onMove;
    const tap = (/** @type {number} */ square) => this.play(tapMove(this.#shown, square));
    this.#cursor = new Cursor(root, host, {
      " ": tap,
      enter: tap,
      x: (square) => this.play(toggleMove(this.#shown, square, "ash")),
      f: (square) => this.play(toggleMove(this.#shown, square, "fire")),
      ...keys,
    });
  }

  get takesMoves() {
    return this.#live && !this.position.isSolved;
  }

  /** @param {Position} position */
  open(position) {
    this.position = position;
    this.#meadow ??= this.#layOut(position.rows);
    this.#live = true;
    this.draw();
  }

  /** Leaves the meadow to be looked at. */
  freeze() {
    this.#live = false;
    this.#crossed = [];
    this.#cursor.follow(null);
    this.#meadow?.grid.setAttribute("aria-readonly", "true");
  }

  remove() {
    this.freeze();
    this.#meadow = null;
    this.#frame.replaceChildren();
  }

  focus() {
    this.#meadow?.squares[this.#cursor.square]?.focus({ preventScroll: true });
  }

  /** @param {string} move */
  play(move) {
    const { position } = this;
    const [verb = "", ...squares] = move.split(" ");
    if (!this.takesMoves || !squares.every((square) => this.#allows(Number(square)))) return;
    position.play(move);
    const clashes = verb === "fire" && this.#conflicts.includes(Number(squares[0]));
    const outcome = { fires: position.fires.length, clashes, solved: position.isSolved };
    this.#host.sound(soundOf(verb, outcome));
    this.#host.announce(describeMove(position, move, this.options.conflicts));
    this.#onMove(move);
    this.draw();
  }

  draw() {
    const shown = this.#shown;
    const { verb, squares } = this.#stroke;
    for (const square of squares) shown[square] = verb === "ash" ? "ash" : "empty";
    this.#meadow?.draw(shown, this.#conflicts, this.annotation);
    this.#meadow?.grid.classList.toggle("solved", this.position.isSolved);
    this.#meadow?.grid.classList.toggle("lettered", this.options.letters);
  }

  get #shown() {
    // An explanation counts on what the fires rule out, so that has to be seen.
    return shownMarks(this.position, this.options.autoAsh || this.annotation !== null);
  }

  get #conflicts() {
    return this.options.conflicts ? this.position.conflicts : [];
  }

  get #stroke() {
    const { verb, squares } = dragStroke(this.#shown, this.#crossed);
    return { verb, squares: squares.filter((square) => this.#allows(square)) };
  }

  /** @param {number} square */
  #allows(square) {
    return this.only?.includes(square) ?? true;
  }

  /** @param {string[]} rows */
  #layOut(rows) {
    const meadow = new Meadow(this.#frame, rows);
    watchPointer(meadow.grid, meadow.size, {
      tap: (square) => this.play(tapMove(this.#shown, square)),
      drag: (squares) => {
        this.#crossed = this.takesMoves ? squares : [];
        this.draw();
      },
      drop: () => {
        const { verb, squares } = this.#stroke;
        this.#crossed = [];
        if (squares.length) this.play([verb, ...squares].join(" "));
      },
    });
    this.#cursor.follow(meadow);
    return meadow;
  }
}
