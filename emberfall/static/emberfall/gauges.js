/** Floor, score, Nightfall, lanterns, torches and the compass. */

/** @import { Run } from "./rules/run.js" */

import { part, parts, sprite } from "./elements.js";
import { figure, fill } from "./words.js";

const LANTERNS = 3;
const DUSK = 3;

/** @type {WeakMap<HTMLElement, {left: number, places: number}>} */
const drawnRacks = new WeakMap();

/** @type {(root: HTMLElement, run: Run) => void} */
export function drawGauges(root, run) {
  const { floor, floors, lanterns, torches, nightfall, nightfall_budget: budget } = run;
  const outOf = floors && floors > 1;
  part(root, "floor").textContent = outOf ? `${floor}/${floors}` : String(floor);
  part(root, "score").textContent = figure(run.score);
  part(root, "par").textContent = run.par ? figure(run.par) : "";
  part(root, "turns").textContent = String(nightfall);

  const bar = part(root, "nightfall");
  bar.ariaValueMax = String(budget);
  bar.ariaValueNow = String(nightfall);
  bar.style.setProperty("--left", String(nightfall));
  bar.style.setProperty("--budget", String(budget));
  bar.classList.toggle("late", nightfall <= DUSK);

  const lit = ngettext("%(lanterns)s lantern", "%(lanterns)s lanterns", lanterns);
  const held = ngettext("%(torches)s torch", "%(torches)s torches", torches);
  drawRack(part(root, "lanterns"), "lantern", lanterns, LANTERNS, fill(lit, { lanterns }));
  drawRack(part(root, "torches"), "torch", torches, run.torch_budget, fill(held, { torches }));

  for (const point of parts(root, "point")) {
    point.ariaPressed = String(point.dataset.point === run.wind);
  }
}

/** @type {(rack: HTMLElement, name: string, left: number, places: number, label: string) => void} */
function drawRack(rack, name, left, places, label) {
  const drawn = drawnRacks.get(rack);
  if (drawn?.left === left && drawn.places === places) return;
  drawnRacks.set(rack, { left, places });
  rack.ariaLabel = label;
  rack.replaceChildren(
    ...Array.from({ length: places }, (_, index) => sprite(index < left ? name : `${name}-out`)),
  );
}
