/** The Daily as a shared race: who is solving it now, and ghosts of those who already have. */

/** @import { PlayScreen } from "../play/screen.js" */
/** @import { Lane } from "./lanes.js" */

import { Connection } from "../connection.js";
import { byId, make } from "../dom.js";
import { stopwatchTime, timeWithAway } from "../format.js";
import { preferences } from "../preferences.js";
import { Lanes } from "./lanes.js";

const HEARTBEAT_MS = 10_000;
const MS_A_REQUEST = 20;
const USUAL_ANSWER_MS = 100;
const WAIT_PER_ANSWER = 10;
const LONGEST_WAIT_MS = 10_000;

/**
 * @typedef {{attempt: number, name: string, progress: number, goal: number}} Solver
 * @typedef {{attempt: number, name: string, elapsed_ms: number, away_ms: number, score: number}} Finish
 * @typedef {{solving: number, solvers: Solver[], finishes: Finish[]}} Crowd
 * @typedef {Solver & {kind: string, elapsed_ms: number, trail: [number, number][]}} Ghost
 */

/**
 * @param {HTMLElement} panel
 * @param {PlayScreen} screen
 * @param {() => number | null} ownAttempt
 */
export function showCrowd(panel, screen, ownAttempt) {
  const { socket = "", ghostsUrl = "", ranking } = panel.dataset;
  const toggle = /** @type {HTMLInputElement} */ (byId("crowd-switch"));
  const lanes = new Lanes(byId("crowd-lanes"));
  /** @type {Crowd | null} */
  let crowd = null;
  /** @type {Ghost[]} */
  let ghosts = [];
  let ghostsTimer = 0;

  const connection = new Connection(
    {
      path: () => socket,
      onMessage(message) {
        if (message.type !== "crowd") return;
        drawFinishes(message.finishes, crowd?.finishes, ranking === "time");
        // Ghosts are chosen once, so as not to jump about; but the day's first finisher is one.
        const hasNewFinish = message.finishes[0]?.attempt !== crowd?.finishes[0]?.attempt;
        if (ghosts.length === 0 && hasNewFinish && !ghostsTimer) {
          // Everyone hears of a finish at once, and must not all ask at once.
          ghostsTimer = setTimeout(fetchGhosts, crowd ? spreadOver(message.solving) : 0);
        }
        crowd = message;
        draw();
      },
      onLost() {
        crowd = null;
      },
      onClosed() {},
    },
    HEARTBEAT_MS,
  );

  async function fetchGhosts() {
    const response = await fetch(ghostsUrl).catch(() => null);
    ghostsTimer = 0;
    if (!response?.ok) return;
    const found = await response.json();
    ghosts = found.ghosts.map((/** @type {Ghost} */ ghost) => {
      const rank = ghost.kind === "best" ? gettext("Best ghost") : gettext("Median ghost");
      return found.of_circles ? ghost : { ...ghost, name: rank };
    });
  }

  function draw() {
    if (!toggle.checked) return;
    const isOther = (/** @type {Solver} */ { attempt }) => attempt !== ownAttempt();
    const others = (crowd?.solvers ?? []).filter(isOther);
    const ghostLanes = ghosts
      .filter(isOther)
      .map((ghost) => ghostLane(ghost, screen.clock.rankingMs));
    const rivals = [...ghostLanes, ...others.map((solver) => ({ ...solver, key: solver.attempt }))];
    const goal = screen.standing.goal || (rivals[0]?.goal ?? 0);
    const own = { key: "own", name: gettext("You"), classes: "own", ...screen.standing, goal };
    lanes.draw([own, ...rivals]);
    byId("crowd-count").textContent = crowd ? describeCount(crowd.solving) : "";
  }

  function follow() {
    byId("crowd-body").hidden = !toggle.checked;
    byId("crowd-count").replaceChildren();
    if (toggle.checked && !document.hidden) connection.open();
    else connection.close();
  }

  toggle.checked = preferences.get("crowd", true);
  toggle.addEventListener("change", () => {
    preferences.set("crowd", toggle.checked);
    follow();
  });
  document.addEventListener("visibilitychange", follow);
  setInterval(draw, 250);
  byId("crowd-body").hidden = !toggle.checked;
  setTimeout(() => connection.isOpen || connection.isConnecting || follow(), waitForServer());
}

/**
 * Where a ghost was when its ranking time read what the player's reads now.
 * @param {Ghost} ghost
 * @param {number} elapsedMs
 * @returns {Lane}
 */
function ghostLane({ kind, name, goal, trail, elapsed_ms }, elapsedMs) {
  return {
    key: kind,
    name,
    progress: elapsedMs ? (trail.findLast(([at]) => at <= elapsedMs)?.[1] ?? 0) : 0,
    goal,
    note: elapsedMs >= elapsed_ms ? stopwatchTime(elapsed_ms) : undefined,
    classes: "ghost",
  };
}

/** A page that was slow to come means a busy server, which has others' boards to send first. */
function waitForServer() {
  const page = /** @type {PerformanceNavigationTiming | undefined} */ (
    performance.getEntriesByType("navigation")[0]
  );
  const answerMs = page ? page.responseStart - page.requestStart : 0;
  return Math.min(WAIT_PER_ANSWER * Math.max(0, answerMs - USUAL_ANSWER_MS), LONGEST_WAIT_MS);
}

/**
 * @param {number} people
 * @returns {number} A wait in milliseconds.
 */
function spreadOver(people) {
  return Math.random() * people * MS_A_REQUEST;
}

/** @param {number} count */
function describeCount(count) {
  if (count === 0) return gettext("Nobody is solving now");
  const words = ngettext("%(count)s solving now", "%(count)s solving now", count);
  return interpolate(words, { count: count.toLocaleString() }, true);
}

/**
 * @param {Finish[]} finishes
 * @param {Finish[] | undefined} before
 * @param {boolean} byTime
 */
function drawFinishes(finishes, before, byTime) {
  if (JSON.stringify(finishes) === JSON.stringify(before)) return;
  const items = finishes.map(({ attempt, name, elapsed_ms, away_ms, score }) => {
    const isFresh = before?.every((known) => known.attempt !== attempt);
    const result = byTime ? timeWithAway(elapsed_ms, away_ms) : score.toLocaleString();
    const words = byTime
      ? gettext("%(name)s solved it in %(result)s")
      : gettext("%(name)s scored %(result)s");
    const [lead = "", rest = ""] = words
      .split("%(name)s")
      .map((part) => interpolate(part, { result }, true));
    return make("li", isFresh ? "fresh" : "", lead, make("bdi", "", name), rest);
  });
  byId("crowd-finishes").replaceChildren(...items);
}
