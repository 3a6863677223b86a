/** The marks that show on the field what BLAZE will do. Each kind has a shape of its own. */

/** @import { Turn } from "./rules/blaze.js" */
/** @import { At } from "./rules/grid.js" */

import { box, place, sprite } from "./elements.js";
import { eventsOf } from "./rules/blaze.js";
import { heading } from "./words.js";

/**
 * The tiles that will catch, which lie under the monsters.
 * @type {(turn: Turn) => HTMLElement[]}
 */
export function groundMarks(turn) {
  const caught = eventsOf(turn, "spread").flatMap(({ fresh }) => fresh);
  return caught.map((at) => mark("catch", at, sprite("catch")));
}

/**
 * Steps, kills and falling villages. A kill is marked where its monster stands now.
 * @type {(turn: Turn) => HTMLElement[]}
 */
export function fateMarks(turn) {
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
  return [...dangers, ...kills, ...arrows];
}

/** @type {(kind: string, at: At, ...drawing: Node[]) => HTMLElement} */
function mark(kind, at, ...drawing) {
  const element = place(box("ember-mark", ...drawing), at);
  element.dataset.mark = kind;
  return element;
}
