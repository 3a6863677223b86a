/** The server's time of day. The device's own clock is never believed. */

const { now: renderedAt, timeUrl } = document.body.dataset;
const SLEEP_MS = 5000;
const SPREAD_MS = 10_000;

let anchor = { server: Date.parse(renderedAt ?? ""), local: performance.now() };
let skew = Date.now() - performance.now();

export function serverNow() {
  return anchor.server + performance.now() - anchor.local;
}

/**
 * Calls back once, when the server's clock passes `instant`, even if the device slept through it.
 * @param {string | undefined} instant
 * @param {() => void} callback
 */
export function at(instant, callback) {
  const due = Date.parse(instant ?? "");
  const timer = setInterval(() => {
    if (serverNow() < due) return;
    clearInterval(timer);
    callback();
  }, 500);
}

/**
 * For reloading when the day turns. Every open page would otherwise do so in the same half second.
 * One that is on screen waits up to ten seconds, and any other until it is looked at.
 * It also waits for a network, or the browser would put its error in place of the page.
 * @param {string | undefined} instant
 * @param {() => void} callback
 */
export function soonAfter(instant, callback) {
  const due = Date.parse(instant ?? "") + Math.random() * SPREAD_MS;
  const timer = setInterval(() => {
    if (document.hidden || !navigator.onLine || !(serverNow() >= due)) return;
    clearInterval(timer);
    callback();
  }, 500);
}

async function synchronise() {
  try {
    const { now } = await (await fetch(timeUrl ?? "")).json();
    anchor = { server: Date.parse(now), local: performance.now() };
    skew = Date.now() - performance.now();
  } catch {
    // Offline: the skew still differs, so this is tried again.
  }
}

// performance.now() stands still while a device sleeps, and Date.now() does not.
setInterval(() => {
  if (Math.abs(Date.now() - performance.now() - skew) > SLEEP_MS) synchronise();
}, 2000);
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) synchronise();
});
