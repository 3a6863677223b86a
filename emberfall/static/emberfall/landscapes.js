/** How a floor looks and sounds, which changes every three floors. landscapes.css has the colours. */

/**
 * @typedef {object} Landscape
 * @property {string} name
 * @property {string[]} plants Sprites for its grass.
 * @property {number[]} scale The notes that a stack of kills climbs, in Hz.
 * @property {"triangle" | "sine"} wave
 * @property {number} gust How high its wind and its fire sound, where the meadow's is 1.
 */

/** @type {Landscape} */
const MEADOW = {
  name: "meadow",
  plants: ["tufts", "blades", "tufts", "flowers", "blades", "sprigs", "sprigs"],
  scale: [392, 440, 523, 587, 659, 784, 880, 1047],
  wave: "triangle",
  gust: 1,
};

/** @type {Landscape[]} */
const LANDSCAPES = [
  MEADOW,
  {
    name: "stubble",
    plants: ["barley", "blades", "barley", "sprigs", "blades", "barley", "tufts"],
    scale: [294, 330, 370, 440, 494, 587, 659, 740],
    wave: "triangle",
    gust: 1.3,
  },
  {
    name: "heath",
    plants: ["heather", "blades", "sprigs", "heather", "blades", "heather", "tufts"],
    scale: [330, 392, 440, 494, 587, 659, 784, 880],
    wave: "triangle",
    gust: 1.7,
  },
  {
    name: "fen",
    plants: ["reeds", "blades", "sprigs", "reeds", "blades", "tufts", "sprigs"],
    scale: [220, 233, 294, 330, 349, 440, 466, 587],
    wave: "sine",
    gust: 0.6,
  },
  {
    name: "frost",
    plants: ["rime", "blades", "sprigs", "rime", "blades", "rime", "sprigs"],
    scale: [523, 587, 659, 740, 831, 932, 1047, 1175],
    wave: "sine",
    gust: 2.4,
  },
];

/** @type {(floor: number) => Landscape} */
export const landscapeOf = (floor) =>
  LANDSCAPES[Math.floor((floor - 1) / 3) % LANDSCAPES.length] ?? MEADOW;
