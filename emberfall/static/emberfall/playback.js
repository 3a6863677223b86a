/** Animates and sounds a resolved turn, event by event. It only shows: the turn is already over. */

/** @import { Note } from "hub/protocol.js" */
/** @import { Field } from "./field.js" */
/** @import { Turn, TurnEvent } from "./rules/blaze.js" */
/** @import { Floor } from "./rules/grid.js" */

import { sprite } from "./elements.js";
import { landscapeOf } from "./landscapes.js";
import { figure } from "./words.js";

/** @type {(floor: Floor) => Record<string, Note[]>} */
export const moveSounds = (floor) => ({
  wind: [{ ...gust(floor, 500, 1100), length: 0.3, volume: 0.7 }],
  light: [
    { wave: "noise", pitch: 2600, glide: 900, length: 0.16 },
    { wave: "triangle", pitch: 220, glide: 440, length: 0.14 },
  ],
  undo: [{ wave: "triangle", pitch: 392, glide: 220, length: 0.12 }],
});

/** @type {(floor: Floor, from: number, to: number) => {wave: "noise", pitch: number, glide: number}} */
function gust({ floor }, from, to) {
  const { gust: height } = landscapeOf(floor);
  return { wave: "noise", pitch: from * height, glide: to * height };
}

/** How long each event is given before the next. @type {Record<string, number>} */
const PAUSES_MS = {
  spread: 380,
  village_caught: 450,
  kill: 300,
  step: 130,
  stamp: 320,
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
    sound(soundOf(event, floor));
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
    .flatMap(({ event, floor }, index) =>
      soundOf(event, floor).map((note) => ({ ...note, delay: (note.delay ?? 0) + index * 0.1 })),
    );
}

/** @type {(field: Field, event: TurnEvent) => void} */
function showEffects(field, event) {
  if (event.type === "kill") {
    field.flash(event.at, "ember-burning", sprite(event.kind));
    field.flash(event.at, "ember-points", `+${figure(event.points)}`);
  } else if (event.type === "stamp") {
    field.flash(event.at, "ember-burning", sprite("dying"));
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

/** @type {Record<string, Note>} */
const FOOTFALLS = {
  brute: { pitch: 120, glide: 70, length: 0.1, volume: 0.8 },
  shade: { pitch: 620, glide: 760, length: 0.12, volume: 0.15 },
  troll: { pitch: 85, glide: 45, length: 0.18, volume: 1 },
  hound: { wave: "triangle", pitch: 260, glide: 180, length: 0.06, volume: 0.5 },
};

/** @type {(event: TurnEvent, floor: Floor) => Note[]} */
function soundOf(event, floor) {
  const { scale, wave } = landscapeOf(floor.floor);
  switch (event.type) {
    case "spread":
      return [{ ...gust(floor, 300, 1400), length: 0.45, volume: 1 }];
    case "kill":
      return [
        { wave: "noise", pitch: 3200, length: 0.1 },
        { wave, pitch: scale[Math.min(event.stack, scale.length) - 1] ?? 0, length: 0.4 },
      ];
    case "step":
      return [/** @type {Note} */ (FOOTFALLS[event.kind])];
    case "stamp":
      return [{ wave: "noise", pitch: 900, glide: 120, length: 0.25, volume: 1 }];
    case "village_caught":
    case "village_ruined":
      return tune([233, 165], 0.14);
    case "bonus":
      return tune([523, 659, 784, 1047], 0.09);
    default:
      return event.outcome === "lost" ? tune([294, 247, 196, 147], 0.2) : [];
  }
}
