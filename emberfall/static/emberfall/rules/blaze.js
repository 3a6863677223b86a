/** Resolves a turn as emberfall/engine/blaze.py does, event for event. */

/** @import { At, Floor, Monster, Wind } from "./grid.js" */

import { paint, tileAt, towards, where } from "./grid.js";
import { chooseStep, HABITS } from "./monsters.js";

/**
 * @typedef {{type: string} & Record<string, any>} TurnEvent
 * @typedef {{event: TurnEvent, floor: Floor}} Frame An event, and the floor just after it.
 * @typedef {{floor: Floor, frames: Frame[], outcome: "playing" | "cleared" | "lost"}} Turn
 */

const KILL_POINTS = 100;

/**
 * @param {Floor} floor
 * @returns {Turn}
 */
export function blaze(floor) {
  const turn = new Resolution(floor);
  turn.spreadFire();
  for (const monster of turn.floor.monsters) turn.burn(monster);
  for (const monster of turn.floor.monsters) turn.move(monster);
  return turn.finish();
}

/** @type {(turn: Turn, ...types: string[]) => TurnEvent[]} */
export const eventsOf = ({ frames }, ...types) =>
  frames.map(({ event }) => event).filter(({ type }) => types.includes(type));

/**
 * The fuel downwind of each flame, and that on either side of brush that catches.
 * @type {(tiles: string[], wind: Wind) => At[]}
 */
function catching(tiles, wind) {
  /** @type {Wind[]} */
  const across = "NS".includes(wind) ? ["E", "W"] : ["N", "S"];
  const reached = where(tiles, "Ff").map((flame) => towards(flame, wind));
  let marked = tiles;
  for (const at of reached) {
    const tile = tileAt(marked, at);
    if (".rV*".includes(tile)) marked = paint(marked, [at], "!");
    if (tile === "*") reached.push(...across.map((side) => towards(at, side)));
  }
  return where(marked, "!");
}

class Resolution {
  /** @type {Frame[]} */
  #frames = [];
  #kills = 0;

  /** @param {Floor} floor */
  constructor(floor) {
    this.floor = floor;
  }

  spreadFire() {
    const { tiles, wind } = this.floor;
    const [dying, ash] = [where(tiles, "F"), where(tiles, "f")];
    if (dying.length + ash.length === 0) return;
    const fresh = catching(tiles, wind);
    const spread = paint(paint(paint(tiles, ash, "x"), dying, "f"), fresh, "F");
    this.#record({ type: "spread", wind, fresh, dying, ash }, { tiles: spread });
    for (const at of fresh) {
      if (tileAt(tiles, at) === "V") this.#loseVillage({ type: "village_caught", at }, spread);
    }
  }

  /** @param {Monster} monster */
  burn(monster) {
    const { tiles, monsters, floor, floor_score } = this.floor;
    if (!"Ff".includes(tileAt(tiles, monster.at))) return;
    const stack = ++this.#kills;
    const points = KILL_POINTS * floor * stack;
    this.#record(
      { type: "kill", ...monster, stack, points },
      {
        monsters: monsters.filter(({ id }) => id !== monster.id),
        floor_score: floor_score + points,
      },
    );
  }

  /** @param {Monster} monster */
  move(monster) {
    const to = chooseStep(this.floor, monster);
    if (!to) return;
    const moved = { ...monster, at: to };
    const monsters = this.floor.monsters.map((other) => (other === monster ? moved : other));
    this.#record({ type: "step", ...monster, to }, { monsters });
    if (HABITS[monster.kind].stamps) this.#stamp(moved);
    else this.burn(moved);
    if (tileAt(this.floor.tiles, to) === "V") {
      this.#loseVillage({ type: "village_ruined", ...moved }, paint(this.floor.tiles, [to], "r"));
    }
  }

  /** @returns {Turn} */
  finish() {
    const { lanterns, monsters } = this.floor;
    const nightfall = this.floor.nightfall - 1;
    const isCleared = lanterns > 0 && monsters.length === 0;
    if (isCleared) this.#earnBonus(nightfall);
    const outcome = isCleared ? "cleared" : lanterns && nightfall ? "playing" : "lost";
    const { floor_score } = this.floor;
    this.#record({ type: "outcome", outcome, nightfall, lanterns, floor_score }, { nightfall });
    return { floor: this.floor, frames: this.#frames, outcome };
  }

  /** @param {Monster} monster */
  #stamp(monster) {
    const { tiles } = this.floor;
    if (!"Ff".includes(tileAt(tiles, monster.at))) return;
    this.#record({ type: "stamp", ...monster }, { tiles: paint(tiles, [monster.at], "x") });
  }

  /** @param {number} nightfall */
  #earnBonus(nightfall) {
    const { torches, tiles, floor_score } = this.floor;
    const items = [
      { name: "torches", count: torches, each: 60 },
      { name: "villages", count: where(tiles, "V").length, each: 40 },
      { name: "nightfall", count: nightfall, each: 25 },
    ].map((item) => ({ ...item, points: item.count * item.each }));
    const bonus = { items, total: items.reduce((sum, { points }) => sum + points, 0) };
    this.#record({ type: "bonus", ...bonus }, { bonus, floor_score: floor_score + bonus.total });
  }

  /**
   * @param {TurnEvent & {at: At}} event
   * @param {string[]} tiles
   */
  #loseVillage(event, tiles) {
    const lanterns = Math.max(0, this.floor.lanterns - 1);
    this.#record({ ...event, lanterns }, { tiles, lanterns });
  }

  /**
   * @param {TurnEvent} event
   * @param {Partial<Floor>} changes
   */
  #record(event, changes) {
    this.floor = { ...this.floor, ...changes };
    this.#frames.push({ event, floor: this.floor });
  }
}
