/** What each move sounds like. */

/** @import { Note } from "hub/protocol.js" */

/** A pentatonic scale, in semitones, so that any run of fires makes a tune. */
const SCALE = [0, 2, 4, 7, 9];

/** @param {number} step */
function pitchOf(step) {
  return 262 * 2 ** (Math.floor(step / SCALE.length) + (SCALE[step % SCALE.length] ?? 0) / 12);
}

/** @type {Note[]} */
export const CHIME = [
  { pitch: pitchOf(8), length: 0.18, volume: 0.35 },
  { pitch: pitchOf(10), length: 0.3, delay: 0.09, volume: 0.3 },
];

/**
 * @param {string} verb
 * @param {{fires: number, clashes: boolean, solved: boolean}} outcome
 * @returns {Note[]}
 */
export function soundOf(verb, { fires, clashes, solved }) {
  if (solved) {
    return [5, 7, 8, 10, 12].map((step, index) => ({
      pitch: pitchOf(step),
      length: 0.7,
      delay: index * 0.11,
      wave: "triangle",
    }));
  }
  if (clashes) {
    return [0, 0.12].map((delay) => ({ pitch: 175, length: 0.13, delay, wave: "triangle" }));
  }
  if (verb === "fire") {
    return [
      { pitch: 500, glide: 1800, length: 0.22, wave: "noise" },
      { pitch: pitchOf(fires), length: 0.35, delay: 0.03, wave: "triangle" },
    ];
  }
  if (verb === "undo") return [{ pitch: 440, glide: 300, length: 0.12, volume: 0.4 }];
  if (verb === "ash") return [{ pitch: 2200, length: 0.06, volume: 0.5, wave: "noise" }];
  return [{ pitch: 1200, glide: 400, length: verb === "clear" ? 0.3 : 0.12, wave: "noise" }];
}
