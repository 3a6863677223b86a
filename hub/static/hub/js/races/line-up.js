/** Who is in the race, and at what rating, while it counts down. */

/** @import { Entrant } from "./entrants.js" */

import { make } from "../dom.js";

/**
 * @param {HTMLElement} list
 * @param {Entrant[]} entrants
 */
export function drawLineUp(list, entrants) {
  list.replaceChildren(...entrants.map(itemOf));
}

/** @param {Entrant} entrant */
function itemOf({ name, label, isOwn, colour, rating, is_provisional }) {
  const kind = make("span", "racer-kind", label ?? (isOwn ? gettext("you") : gettext("live")));
  const figure = make("span", "rating", String(rating ?? ""));
  if (rating !== null && is_provisional) {
    const mark = make("span", "", "?");
    mark.ariaHidden = "true";
    figure.append(mark, make("span", "for-readers", ` ${gettext("provisional")}`));
  }
  const racer = make("span", "racer", make("bdi", "", name), " ", kind);
  const item = make("li", isOwn ? "own lit" : "", make("span", "tent"), racer, " ", figure);
  item.style.setProperty("--tent", colour);
  return item;
}
