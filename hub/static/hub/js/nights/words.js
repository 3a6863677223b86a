/** What is said of a race night's times and places. */

import { minutesAndSeconds } from "../format.js";

const DAY_MS = 86_400_000;
const language = () => globalThis.document?.documentElement.lang || undefined;

/** In the device's own time zone, which it names. @param {string} instant */
export function localTime(instant) {
  const moment = new Date(instant);
  const isFar = Math.abs(moment.getTime() - Date.now()) > 180 * DAY_MS;
  return moment.toLocaleString(language(), {
    weekday: "short",
    day: "numeric",
    month: "short",
    year: isFar ? "numeric" : undefined,
    hour: "numeric",
    minute: "2-digit",
    timeZoneName: "short",
  });
}

/** "3 days", or "2:01:07" within the last two. @param {number} ms */
export function timeLeft(ms) {
  if (ms < 2 * DAY_MS) return minutesAndSeconds(Math.max(0, Math.ceil(ms / 1000)));
  const count = Math.floor(ms / DAY_MS);
  return interpolate(ngettext("%(count)s day", "%(count)s days", count), { count }, true);
}

/** @param {number} count */
export function points(count) {
  return interpolate(ngettext("%(count)s point", "%(count)s points", count), { count }, true);
}

/**
 * How a racer stands to the nearest rival, as a spur for the next round.
 * @param {import("./messages.js").NightRow[]} table
 * @param {import("./messages.js").NightRow} own
 */
export function gapOf(table, own) {
  const ahead = table.filter(({ place }) => place < own.place).at(-1);
  const rival = ahead ?? table.find((row) => row !== own);
  if (!rival) return "";
  const values = {
    gap: points(Math.abs(rival.points - own.points)),
    name: `\u2068${rival.name}\u2069`,
  };
  if (ahead) return interpolate(gettext("%(gap)s behind %(name)s"), values, true);
  if (rival.place === own.place) return interpolate(gettext("Level with %(name)s"), values, true);
  return interpolate(gettext("%(gap)s ahead of %(name)s"), values, true);
}
