/** The first three places of a race night, which rise from third to first. */

/** @import { NightRow } from "../nights/messages.js" */

import { make } from "../dom.js";
import { points } from "../nights/words.js";

const MOST_ON_A_STEP = 4;

export class Podium {
  #list;
  #shown = "";

  /** @param {HTMLElement} list */
  constructor(list) {
    this.#list = list;
  }

  /** @param {NightRow[]} rows */
  draw(rows) {
    const wanted = JSON.stringify(rows);
    if (wanted === this.#shown) return; // Or it would rise again.
    this.#shown = wanted;
    const places = new Set(rows.map(({ place }) => place));
    const steps = [...places].map((place) => step(rows.filter((row) => row.place === place)));
    this.#list.replaceChildren(...steps);
  }
}

/** @param {NightRow[]} sharers */
function step(sharers) {
  const { place = 0, points: earned = 0 } = sharers[0] ?? {};
  const names = sharers.slice(0, MOST_ON_A_STEP).map(({ name }) => make("bdi", "", name));
  const count = sharers.length - names.length;
  const more = count ? [interpolate(gettext("and %(count)s more"), { count }, true)] : [];
  return make(
    "li",
    `place-${place}`,
    make("span", sharers.length > 1 ? "step-names shared" : "step-names", ...names, ...more),
    make("span", "step-block", make("b", "", String(place)), " ", points(earned)),
  );
}
