/**
 * The field's geometry, and the shapes that docs/emberfall-client.md describes.
 *
 * @typedef {[number, number]} At A row and a column.
 * @typedef {"N" | "E" | "S" | "W"} Wind
 * @typedef {"brute" | "shade" | "troll" | "hound"} Kind
 * @typedef {{id: number, kind: Kind, at: At}} Monster
 * @typedef {{name: string, count: number, each: number, points: number}} BonusItem
 *
 * @typedef {object} Floor
 * @property {number} floor
 * @property {string[]} tiles
 * @property {Monster[]} monsters
 * @property {Wind} wind
 * @property {number} torches
 * @property {number} lanterns
 * @property {number} nightfall
 * @property {number} floor_score
 * @property {{items: BonusItem[], total: number} | null} bonus
 */

export const [HEIGHT, WIDTH] = [7, 9];

/** In the order that breaks ties. @type {Record<Wind, At>} */
export const STEPS = { N: [-1, 0], E: [0, 1], S: [1, 0], W: [0, -1] };
const WINDS = /** @type {Wind[]} */ (Object.keys(STEPS));

/** In reading order. @type {At[]} */
export const EVERYWHERE = Array.from({ length: HEIGHT * WIDTH }, (_, index) => [
  Math.floor(index / WIDTH),
  index % WIDTH,
]);

/** @type {(at: At) => number} */
export const indexOf = ([row, column]) => row * WIDTH + column;

/** @type {(one: At, other: At) => number} */
export const distance = (one, other) => Math.abs(one[0] - other[0]) + Math.abs(one[1] - other[1]);

/** @type {(one: At, other: At) => boolean} */
export const same = (one, other) => distance(one, other) === 0;

/** @type {(at: At, wind: Wind) => At} */
export const towards = ([row, column], wind) => [row + STEPS[wind][0], column + STEPS[wind][1]];

/** @type {(at: At) => At[]} */
export const around = (at) => WINDS.map((wind) => towards(at, wind));

/** Beyond the edge, all is stone. @type {(tiles: string[], at: At) => string} */
export const tileAt = (tiles, [row, column]) => tiles[row]?.[column] ?? "#";

/** @type {(tiles: string[], symbols: string) => At[]} */
export const where = (tiles, symbols) =>
  EVERYWHERE.filter((at) => symbols.includes(tileAt(tiles, at)));

/** @type {(floor: Floor, at: At) => Monster | undefined} */
export const monsterAt = (floor, at) => floor.monsters.find((monster) => same(monster.at, at));

/**
 * @param {string[]} tiles
 * @param {At[]} positions
 * @param {string} symbol
 */
export function paint(tiles, positions, symbol) {
  const painted = new Set(positions.map(indexOf));
  return tiles.map((text, row) =>
    text.replace(/./g, (old, column) => (painted.has(indexOf([row, column])) ? symbol : old)),
  );
}
