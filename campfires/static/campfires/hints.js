/** Asks the server for hints, and never spends one on a question that it has already answered. */

/** @import { Host } from "hub/protocol.js" */
/** @import { Coach } from "./coach.js" */
/** @import { Hint } from "./explanation.js" */
/** @import { View } from "./marks.js" */
/** @import { Playfield } from "./playfield.js" */

import { explain } from "./explanation.js";
import { ASH } from "./marks.js";
import { part } from "./parts.js";
import { CHIME } from "./sounds.js";

/** @typedef {View & {hints_left: number, hint: Hint | null}} HintedView */

export class Hints {
  #button;
  #field;
  #coach;
  #host;
  #left = 0;
  #isWaiting = false;
  /** The last hint, and the marks that it was given for. @type {[Hint, string[]] | null} */
  #last = null;

  /**
   * @param {HTMLElement} button
   * @param {Playfield} field
   * @param {Coach} coach
   * @param {Host} host
   */
  constructor(button, field, coach, host) {
    this.#button = button;
    this.#field = field;
    this.#coach = coach;
    this.#host = host;
    button.addEventListener("click", () => this.ask());
  }

  ask() {
    if (!this.#field.takesMoves || this.#isWaiting) return;
    if (this.#standing) {
      this.#present(this.#standing);
    } else if (this.#left > 0) {
      this.#isWaiting = true;
      this.#host.play("hint");
      this.refresh();
    } else {
      this.#host.announce(gettext("No hints are left."));
    }
  }

  /**
   * Takes the server's word, once the playfield has.
   * @param {HintedView} view
   * @param {string[]} unsaved
   */
  read(view, unsaved) {
    const wasWaiting = this.#isWaiting;
    this.#isWaiting = unsaved.includes("hint");
    this.#left = view.hints_left;
    // A mark made while the hint was on its way must not cost the player that hint.
    if (view.hint) this.#last = [view.hint, [...this.#field.position.marks]];
    if (wasWaiting && !this.#isWaiting && this.#standing) {
      this.#host.sound(CHIME);
      this.#present(this.#standing);
    }
    this.refresh();
  }

  /** Call this after every move. */
  refresh() {
    if (!this.#standing) this.#coach.end(false);
    const left = this.#left;
    part(this.#button, "hints-left").textContent = String(left);
    this.#button.ariaLabel = interpolate(gettext("Hint, %(left)s left"), { left }, true);
    this.#button.ariaBusy = String(this.#isWaiting);
    this.#button.ariaDisabled = String(left === 0 && !this.#standing);
  }

  /** The last hint, for as long as the player has done nothing but begin to follow it. */
  get #standing() {
    if (!this.#last) return null;
    const [hint, marksThen] = this.#last;
    const { position } = this.#field;
    // Ash on a settled square is either what the hint asks for or the first tap of its fire.
    const mayBeAsh = hint.move.startsWith("wipe") ? [] : hint.settles;
    const follows = position.marks.every(
      (mark, at) => mark === marksThen[at] || (mark === ASH && mayBeAsh.includes(at)),
    );
    return follows && position.restOf(hint.move) ? hint : null;
  }

  /** @param {Hint} hint */
  #present(hint) {
    const field = this.#field;
    const slides = explain(hint, field.position);
    const wasPressed = document.activeElement === this.#button;
    this.#coach.begin({
      slides,
      lastWord: slides[0]?.corrects ? gettext("Remove it") : gettext("Apply"),
      onSlide: (index) => {
        field.annotation = slides[index] ?? null;
        field.draw();
      },
      onEnd: (applied) => {
        field.annotation = null;
        const move = applied && field.position.restOf(hint.move);
        if (move) field.play(move);
        field.draw();
        const focused = document.activeElement;
        if (focused === document.body || this.#coach.panel.contains(focused)) field.focus();
      },
    });
    // On a narrow screen the panel takes the button's place.
    if (wasPressed) this.#coach.panel.focus({ preventScroll: true });
  }
}
