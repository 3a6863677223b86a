/** Gives each camp its cloth. It looks only at the camps' shapes, so it tells nothing. */

/** The first goes to the camp with most neighbours, so it is one that few others resemble. */
const CLOTHS = [4, 0, 1, 2, 3, 5, 6, 7, 8, 9, 10];
const MOST_TRIES = 500;
/** Cloths, by their numbers in skins.css, that are too alike to lie side by side. */
const ALIKE = ["0 5", "0 9", "1 6", "1 8", "1 10", "2 7", "2 9", "3 6", "3 7", "3 10", "4 8"];

/**
 * @param {string[]} camps Each square's camp, row by row.
 * @param {number} size
 * @returns {Map<string, number>}
 */
export function chooseCloths(camps, size) {
  const neighbours = neighboursOf(camps, size);
  // A crowded meadow may have to use a cloth twice, which misleads less than two alike that touch.
  return (
    assignCloths(neighbours, false) ??
    assignCloths(neighbours, true) ??
    roundRobin([...neighbours.keys()])
  );
}

/**
 * Searches by backtracking, always taking next the camp with the fewest cloths left to it.
 * @param {Map<string, Set<string>>} neighbours
 * @param {boolean} mayRepeat
 */
function assignCloths(neighbours, mayRepeat) {
  /** @type {Map<string, number>} */
  const chosen = new Map();
  let tries = MOST_TRIES;

  /** @param {string} camp */
  function choicesFor(camp) {
    const beside = [...(neighbours.get(camp) ?? [])].map((other) => chosen.get(other));
    const taken = new Set(chosen.values());
    const fitting = CLOTHS.filter((cloth) => !beside.some((other) => areAlike(cloth, other)));
    const used = mayRepeat ? fitting.filter((cloth) => taken.has(cloth)) : [];
    const cloths = [...fitting.filter((cloth) => !taken.has(cloth)), ...used];
    return { camp, cloths, crowding: beside.length };
  }

  /** @returns {boolean} */
  function search() {
    const [next] = [...neighbours.keys()]
      .filter((camp) => !chosen.has(camp))
      .map(choicesFor)
      .sort((a, b) => a.cloths.length - b.cloths.length || b.crowding - a.crowding);
    if (!next) return true;
    for (const cloth of next.cloths) {
      chosen.set(next.camp, cloth);
      if (tries-- > 0 && search()) return true;
    }
    chosen.delete(next.camp);
    return false;
  }

  return search() ? chosen : null;
}

/** @param {string[]} camps */
function roundRobin(camps) {
  return new Map(camps.map((camp, index) => [camp, index % CLOTHS.length]));
}

/**
 * @param {number} a
 * @param {number | undefined} b
 */
function areAlike(a, b) {
  return a === b || ALIKE.includes(`${a} ${b}`) || ALIKE.includes(`${b} ${a}`);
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
