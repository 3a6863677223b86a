/** Plays a resolved turn out, one event after another. It only shows: the turn is already over. */

/** @import { Note } from "hub/protocol.js" */
/** @import { Field } from "./field.js" */
/** @import { Turn, TurnEvent } from "./rules/blaze.js" */
/** @import { Floor } from "./rules/grid.js" */

import { sprite } from "./elements.js";
import { soundOf } from "./sounds.js";
import { figure } from "./words.js";

/** How long each event is given before the next. @type {Record<string, number>} */
const PAUSES_MS = {
  spread: 380,
  village_caught: 450,
  kill: 300,
  step: 130,
  village_ruined: 450,
  bonus: 550,
  outcome: 0,
};

/**
 * @param {Turn} turn
 * @param {{field: Field, draw: (floor: Floor) => void, sound: (notes: Note[]) => void}} stage
 * @param {AbortSignal} skipped
 */
export async function playBack({ beats }, { field, draw, sound }, skipped) {
  for (const { event, floor } of beats) {
    if (skipped.aborted) return;
    draw(floor);
    sound(soundOf(event));
    flourish(field, event);
    await pause(PAUSES_MS[event.type] ?? 0, skipped);
  }
}

/**
 * A turn's sounds alone, closer together, for when nothing is to move.
 * @type {(turn: Turn) => Note[]}
 */
export function soundsOnly({ beats }) {
  return beats
    .filter(({ event }) => event.type !== "step")
    .flatMap(({ event }, index) =>
      soundOf(event).map((note) => ({ ...note, delay: (note.delay ?? 0) + index * 0.1 })),
    );
}

/** @type {(field: Field, event: TurnEvent) => void} */
function flourish(field, event) {
  if (event.type === "kill") {
    field.flash(event.at, "ember-burning", sprite(event.kind));
    field.flash(event.at, "ember-points", `+${figure(event.points)}`);
  } else if (event.type.startsWith("village")) {
    field.flash(event.at, "ember-falling", sprite("lantern"));
  }
}

/** @type {(ms: number, skipped: AbortSignal) => Promise<unknown>} */
function pause(ms, skipped) {
  return new Promise((resolve) => {
    setTimeout(resolve, ms);
    skipped.addEventListener("abort", resolve);
  });
}
