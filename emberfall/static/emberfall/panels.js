/** The cards that lie over the field: a cleared floor's summary, and questions to the player. */

/** @import { Run } from "./rules/run.js" */

import { part, parts } from "./elements.js";
import { figure, fill } from "./words.js";

/**
 * Shows one panel, or none, and keeps the keyboard's focus on whatever can be used.
 * @param {HTMLElement} root
 * @param {string | null} name
 * @param {() => void} refocus Puts the focus back on the field.
 */
export function showPanel(root, name, refocus) {
  const hadFocus = root.contains(document.activeElement);
  part(root, "field").inert = name !== null;
  for (const panel of parts(root, "panel")) {
    const isWanted = panel.dataset.panel === name;
    if (panel.hidden === !isWanted) continue;
    panel.hidden = !isWanted;
    if (!hadFocus) continue;
    if (isWanted) panel.focus({ preventScroll: true });
    else if (!name) refocus();
  }
}

/** @type {(root: HTMLElement, run: Run) => void} */
export function fillSummary(root, { floor, floors, floor_score: score, par, bonus, phase }) {
  if (!bonus) return;
  const heading = floors === 1 ? gettext("Floor cleared") : gettext("Floor %(floor)s cleared");
  part(root, "cleared").textContent = fill(heading, { floor });
  part(root, "kills").textContent = figure(score - bonus.total);
  for (const { name, count, each, points } of bonus.items) {
    const row = part(root, `item="${name}"`);
    part(row, "sum").textContent = `${count} × ${each}`;
    part(row, "points").textContent = figure(points);
  }
  part(root, "total").textContent = figure(score);
  part(root, "verdict").textContent = fill(againstPar(score - par), {
    par: figure(par),
    gap: figure(Math.abs(score - par)),
  });
  part(root, "verdict").classList.toggle("lit", score >= par);
  part(root, "onward").hidden = phase === "won";
  part(root, "onward").classList.toggle("waiting", phase === "waiting");
}

/** @param {number} lead */
function againstPar(lead) {
  if (lead > 0) return gettext("%(gap)s better than the par of %(par)s");
  return lead ? gettext("%(gap)s short of the par of %(par)s") : gettext("Level with par");
}
