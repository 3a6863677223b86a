/** Steps through a whole solution from the empty meadow, as hints would. */

/** @import { Coach } from "./coach.js" */
/** @import { Hint, Slide } from "./explanation.js" */
/** @import { Playfield } from "./playfield.js" */

import { explain } from "./explanation.js";
import { Position } from "./marks.js";

/**
 * @param {Hint[]} steps
 * @param {Playfield} field Gets the player's own marks back at the end.
 * @param {Coach} coach
 */
export function walkThrough(steps, field, coach) {
  coach.end(false);
  const own = field.position;
  const opener = document.activeElement;
  const slides = slidesOf(steps, own.rows);

  /** @param {(typeof slides)[number] | undefined} slide */
  function show(slide) {
    field.position = slide?.position ?? own;
    field.annotation = slide ?? null;
    field.draw();
  }

  coach.begin({
    slides,
    lastWord: gettext("Done"),
    onSlide: (index) => show(slides[index]),
    onEnd() {
      show(undefined);
      if (opener instanceof HTMLElement) opener.focus();
    },
  });
  coach.panel.focus({ preventScroll: true });
}

/**
 * @param {Hint[]} steps
 * @param {string[]} rows
 */
export function slidesOf(steps, rows) {
  /** @type {(Slide & {position: Position, step?: number})[]} */
  const slides = [];
  let position = Position.blank(rows);
  for (const [index, hint] of steps.entries()) {
    const step = index + 1;
    slides.push(...explain(hint, position).map((slide) => ({ ...slide, position, step })));
    position = position.after(hint.move);
  }
  slides.push({
    title: gettext("All alight"),
    text: gettext("Every row, column and camp has its fire, and none of them took a guess."),
    notes: new Map(),
    camps: [],
    position,
  });
  return slides;
}
