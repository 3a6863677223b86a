/**
 * 1:07
 * @param {number} seconds
 */
export function minutesAndSeconds(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/**
 * 1:07.4, as results are ranked.
 * @param {number} ms
 */
export function stopwatchTime(ms) {
  return `${minutesAndSeconds(Math.floor(ms / 1000))}.${Math.floor((ms % 1000) / 100)}`;
}
