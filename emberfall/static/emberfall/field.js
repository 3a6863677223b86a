/** Draws a floor: a grid of tiles, with monsters, the forecast and effects in layers above. */

/** @import { Turn } from "./rules/blaze.js" */
/** @import { At, Floor } from "./rules/grid.js" */

import { box, place, sprite } from "./elements.js";
import { landscapeOf } from "./landscapes.js";
import { eventsOf } from "./rules/blaze.js";
import { EVERYWHERE, HEIGHT, indexOf, tileAt, WIDTH } from "./rules/grid.js";
import { describeFate, describeTile, heading } from "./words.js";

/** @type {Record<string, string>} */
const TILES = {
  "#": "stone",
  V: "village",
  r: "ruin",
  "*": "brush",
  "~": "water",
  F: "fresh",
  f: "dying",
  x: "ash",
};

export class Field {
  cells = EVERYWHERE.map(() => box("ember-tile"));
  grid = box("ember-grid");
  #frame;
  #isPicture;
  #ground = box("ember-layer");
  #herd = box("ember-layer");
  #marks = box("ember-layer");
  #effects = box("ember-layer");
  /** @type {Map<string, HTMLElement>} */
  #monsters = new Map();

  /**
   * @param {HTMLElement} frame
   * @param {string} [picture] What it shows, if it is for looking only and needs no grid.
   */
  constructor(frame, picture) {
    this.#frame = frame;
    this.#isPicture = picture !== undefined;
    for (let row = 0; row < HEIGHT; row++) {
      const line = box("ember-row", ...this.cells.slice(row * WIDTH, (row + 1) * WIDTH));
      if (!this.#isPicture) line.role = "row";
      this.grid.append(line);
    }
    if (!this.#isPicture) for (const cell of this.cells) cell.role = "gridcell";
    this.grid.role = this.#isPicture ? "img" : "grid";
    this.grid.ariaLabel = picture ?? gettext("The field");
    const layers = [this.#ground, this.#herd, this.#marks, this.#effects];
    for (const layer of layers) layer.ariaHidden = "true";
    frame.classList.add("ember-field");
    frame.replaceChildren(this.grid, ...layers);
  }

  /**
   * @param {Floor} floor
   * @param {Turn | null} forecast
   */
  draw(floor, forecast) {
    this.#frame.dataset.wind = floor.wind;
    this.#frame.dataset.landscape = landscapeOf(floor.floor).name;
    for (const at of EVERYWHERE) this.#drawTile(floor, at, forecast);
    this.#drawMonsters(floor);
    this.#ground.replaceChildren(...(forecast ? groundMarks(forecast) : []));
    this.#marks.replaceChildren(...(forecast ? fateMarks(forecast) : []));
  }

  /**
   * Shows something on a tile for as long as its class's animation lasts.
   * @param {At} at
   * @param {string} className
   * @param {Node | string} content
   */
  flash(at, className, content = "") {
    const effect = this.#effects.appendChild(place(box(className, content), at));
    const running = effect.getAnimations().map(({ finished }) => finished);
    Promise.allSettled(running).then(() => effect.remove());
  }

  /** @type {(floor: Floor, at: At, forecast: Turn | null) => void} */
  #drawTile(floor, at, forecast) {
    const cell = /** @type {HTMLElement} */ (this.cells[indexOf(at)]);
    const tile = TILES[tileAt(floor.tiles, at)];
    const drawing = tile ?? plantAt(at, landscapeOf(floor.floor).plants);
    if (cell.querySelector("svg")?.dataset.sprite !== drawing) {
      cell.dataset.tile = tile ?? "grass";
      cell.replaceChildren(sprite(drawing));
    }
    if (this.#isPicture) return;
    const fate = forecast && describeFate(forecast, floor, at);
    cell.ariaLabel = describeTile(floor, at) + (fate ? `. ${fate}` : "");
  }

  /** @param {Floor} floor */
  #drawMonsters({ floor, monsters }) {
    const gone = this.#monsters;
    this.#monsters = new Map();
    for (const { id, kind, at } of monsters) {
      // A monster keeps its element, so that it walks to its next tile.
      const key = `${floor} ${id} ${kind}`;
      const element = place(gone.get(key) ?? box("ember-monster", sprite(kind)), at);
      if (!gone.delete(key)) this.#herd.append(element);
      this.#monsters.set(key, element);
    }
    for (const element of gone.values()) element.remove();
  }
}

/**
 * Scatters the plants with no pattern that the eye finds.
 * @type {(at: At, plants: string[]) => string}
 */
function plantAt([row, column], plants) {
  return plants[((row * 31 + column * 17 + row * column * 5) % 23) % plants.length] ?? "tufts";
}

/**
 * The tiles that will catch, which lie under the monsters.
 * @type {(turn: Turn) => HTMLElement[]}
 */
function groundMarks(turn) {
  const caught = eventsOf(turn, "spread").flatMap(({ fresh }) => fresh);
  return caught.map((at) => mark("catch", at, sprite("catch")));
}

/**
 * Steps, kills, stamps and falling villages. A kill is marked where its monster stands now.
 * @type {(turn: Turn) => HTMLElement[]}
 */
function fateMarks(turn) {
  const steps = eventsOf(turn, "step");
  const kills = eventsOf(turn, "kill").map(({ id, at, stack }) => {
    const from = steps.find((step) => step.id === id)?.at ?? at;
    return mark("kill", from, sprite("kill"), box("ember-stack", String(stack)));
  });
  const dangers = eventsOf(turn, "village_caught", "village_ruined").map(({ at }) =>
    mark("danger", at, sprite("danger")),
  );
  const arrows = steps.map(({ at, to }) => {
    const arrow = mark("step", at, sprite("step"));
    arrow.dataset.way = heading(at, to);
    return arrow;
  });
  const stamps = eventsOf(turn, "stamp").map(({ at }) => mark("stamp", at, sprite("stamp")));
  return [...dangers, ...stamps, ...kills, ...arrows];
}

/** @type {(kind: string, at: At, ...drawing: Node[]) => HTMLElement} */
function mark(kind, at, ...drawing) {
  const element = place(box("ember-mark", ...drawing), at);
  element.dataset.mark = kind;
  return element;
}
