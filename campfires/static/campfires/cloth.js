/** Gives each camp its cloth. It looks only at the camps' shapes, so it tells nothing. */

const CLOTHS = 11;
/** Cloths, by their numbers in skins.css, that are too alike to lie side by side. */
const ALIKE = ["0 5", "0 9", "1 6", "1 8", "1 10", "2 7", "2 9", "3 6", "3 7", "3 10", "4 8"];

/**
 * @param {string[]} camps Each square's camp, row by row.
 * @param {number} size
 * @returns {Map<string, number>}
 */
export function chooseCloths(camps, size) {
  const neighbours = neighboursOf(camps, size);
  const order = [...neighbours.keys()].sort(
    (a, b) => (neighbours.get(b)?.size ?? 0) - (neighbours.get(a)?.size ?? 0),
  );
  /** @type {Map<string, number>} */
  const chosen = new Map();
  let tries = 20_000;

  /**
   * @param {number} index
   * @returns {boolean}
   */
  function dress(index) {
    const camp = order[index];
    if (camp === undefined) return true;
    const beside = [...(neighbours.get(camp) ?? [])].map((other) => chosen.get(other));
    const taken = new Set(chosen.values());
    for (let cloth = 0; cloth < CLOTHS && tries-- > 0; cloth++) {
      if (taken.has(cloth) || beside.some((other) => areAlike(cloth, other))) continue;
      chosen.set(camp, cloth);
      if (dress(index + 1)) return true;
      chosen.delete(camp);
    }
    return false;
  }

  // Should no such choice exist, the heavy seams still tell the camps apart.
  return dress(0) ? chosen : new Map(order.map((camp, index) => [camp, index % CLOTHS]));
}

/**
 * @param {number} a
 * @param {number | undefined} b
 */
function areAlike(a, b) {
  return ALIKE.includes(`${a} ${b}`) || ALIKE.includes(`${b} ${a}`);
}

/**
 * @param {string[]} camps
 * @param {number} size
 */
function neighboursOf(camps, size) {
  /** @type {Map<string, Set<string>>} */
  const neighbours = new Map(camps.map((camp) => [camp, new Set()]));
  camps.forEach((camp, square) => {
    const right = (square + 1) % size ? camps[square + 1] : undefined;
    for (const other of [right, camps[square + size]]) {
      if (other === undefined || other === camp) continue;
      neighbours.get(camp)?.add(other);
      neighbours.get(other)?.add(camp);
    }
  });
  return neighbours;
}
