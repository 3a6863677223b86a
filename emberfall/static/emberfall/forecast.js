/** The marks that show on the field what BLAZE will do. Each kind has a shape of its own. */

/** @import { Turn, TurnEvent } from "./rules/blaze.js" */
/** @import { At } from "./rules/grid.js" */

import { box, place, sprite } from "./elements.js";
import { heading } from "./words.js";

/** @type {(turn: Turn) => HTMLElement[]} */
export const forecastMarks = ({ beats }) => beats.flatMap(({ event }) => marksFor(event));

/** @type {(event: TurnEvent) => HTMLElement[]} */
function marksFor(event) {
  switch (event.type) {
    case "spread":
      return event.fresh.map((/** @type {At} */ at) => mark("catch", at, sprite("catch")));
    case "step": {
      const arrow = mark("step", event.at, sprite("step"));
      arrow.dataset.way = heading(event.at, event.to);
      return [arrow];
    }
    case "kill":
      return [mark("kill", event.at, sprite("kill"), box("ember-stack", String(event.stack)))];
    case "village_caught":
    case "village_ruined":
      return [mark("danger", event.at, sprite("danger"))];
    default:
      return [];
  }
}

/** @type {(kind: string, at: At, ...drawing: Node[]) => HTMLElement} */
function mark(kind, at, ...drawing) {
  const element = place(box("ember-mark", ...drawing), at);
  element.dataset.mark = kind;
  return element;
}
