/**
 * 1:07, or 2:01:07.
 * @param {number} seconds
 */
export function minutesAndSeconds(seconds) {
  const pad = (/** @type {number} */ count) => String(count % 60).padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  if (minutes < 60) return `${minutes}:${pad(seconds)}`;
  return `${Math.floor(minutes / 60)}:${pad(minutes)}:${pad(seconds)}`;
}

/**
 * 1:07.4, as results are ranked.
 * @param {number} ms
 */
export function stopwatchTime(ms) {
  return `${minutesAndSeconds(Math.floor(ms / 1000))}.${Math.floor((ms % 1000) / 100)}`;
}

/**
 * 1:18 + 0:30 away, or 1:18.4 if there was under a tenth. The `with_away` filter does the same.
 * @param {number} elapsedMs
 * @param {number} awayMs
 */
export function timeWithAway(elapsedMs, awayMs) {
  if (awayMs < 100) return stopwatchTime(elapsedMs);
  const running = Math.floor(elapsedMs / 1000);
  const away = Math.floor((elapsedMs + awayMs) / 1000) - running;
  const times = away
    ? { running: minutesAndSeconds(running), away: minutesAndSeconds(away) }
    : { running: stopwatchTime(elapsedMs), away: stopwatchTime(awayMs) };
  return interpolate(gettext("%(running)s + %(away)s away"), times, true);
}
