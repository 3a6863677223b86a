/** Animates and sounds a resolved turn, event by event. It only shows: the turn is already over. */

/** @import { Note } from "hub/protocol.js" */
/** @import { Field } from "./field.js" */
/** @import { Turn, TurnEvent } from "./rules/blaze.js" */
/** @import { Floor } from "./rules/grid.js" */

import { sprite } from "./elements.js";
import { figure } from "./words.js";

/** A pentatonic scale, which a stack of kills climbs. */
const SCALE = [392, 440, 523, 587, 659, 784, 880, 1047];

/** @type {Record<string, Note[]>} */
export const MOVE_SOUNDS = {
  wind: [{ wave: "noise", pitch: 500, glide: 1100, length: 0.3, volume: 0.7 }],
  light: [
    { wave: "noise", pitch: 2600, glide: 900, length: 0.16 },
    { wave: "triangle", pitch: 220, glide: 440, length: 0.14 },
  ],
  undo: [{ wave: "triangle", pitch: 392, glide: 220, length: 0.12 }],
};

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
export async function playBack({ frames }, { field, draw, sound }, skipped) {
  for (const { event, floor } of frames) {
    if (skipped.aborted) return;
    draw(floor);
    sound(soundOf(event));
    showEffects(field, event);
    await pause(PAUSES_MS[event.type] ?? 0, skipped);
  }
}

/**
 * A turn's sounds alone, closer together, for when nothing is to move.
 * @type {(turn: Turn) => Note[]}
 */
export function soundsOnly({ frames }) {
  return frames
    .filter(({ event }) => event.type !== "step")
    .flatMap(({ event }, index) =>
      soundOf(event).map((note) => ({ ...note, delay: (note.delay ?? 0) + index * 0.1 })),
    );
}

/** @type {(field: Field, event: TurnEvent) => void} */
function showEffects(field, event) {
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

/** @type {(pitches: number[], gap: number) => Note[]} */
const tune = (pitches, gap) =>
  pitches.map((pitch, index) => ({ wave: "triangle", pitch, length: 0.4, delay: index * gap }));

/** @type {(event: TurnEvent) => Note[]} */
function soundOf(event) {
  switch (event.type) {
    case "spread":
      return [{ wave: "noise", pitch: 300, glide: 1400, length: 0.45, volume: 1 }];
    case "kill":
      return [
        { wave: "noise", pitch: 3200, length: 0.1 },
        ...tune([SCALE[Math.min(event.stack, SCALE.length) - 1] ?? 0], 0),
      ];
    case "step":
      return event.kind === "brute"
        ? [{ pitch: 120, glide: 70, length: 0.1, volume: 0.8 }]
        : [{ pitch: 620, glide: 760, length: 0.12, volume: 0.15 }];
    case "village_caught":
    case "village_ruined":
      return tune([233, 165], 0.14);
    case "bonus":
      return tune([523, 659, 784, 1047], 0.09);
    default:
      return event.outcome === "lost" ? tune([294, 247, 196, 147], 0.2) : [];
  }
}
