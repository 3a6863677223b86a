/** @import { Note } from "hub/protocol.js" */
/** @import { TurnEvent } from "./rules/blaze.js" */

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

/** @type {(pitches: number[], gap: number) => Note[]} */
const tune = (pitches, gap) =>
  pitches.map((pitch, index) => ({ wave: "triangle", pitch, length: 0.4, delay: index * gap }));

/** @type {(event: TurnEvent) => Note[]} */
export function soundOf(event) {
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
