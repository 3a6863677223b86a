/** Draws each floor of a review: the line that was played beside a better one, turn by turn. */

/** @import { Floor } from "./rules/grid.js" */
/** @import { Run } from "./rules/run.js" */
/** @import { Plan } from "./walkthrough.js" */

import { box, part, parts } from "./elements.js";
import { Field } from "./field.js";
import { blaze } from "./rules/blaze.js";
import { playAll, practise } from "./rules/run.js";
import { figure, fill, WINDS } from "./words.js";

/**
 * @typedef {{turn: number, before: number, line: Plan[]}} Fork A better line from that turn on.
 * @typedef {object} Findings
 * @property {number} floor
 * @property {Floor} start
 * @property {(Plan & {ms: number})[]} turns
 * @property {Plan[]} par_line
 * @property {number[]} [best] The best score found before each turn, and after the last.
 * @property {Fork} [slip]
 * @property {Fork} [costliest]
 * @property {Plan[]} [unfinished] A way to par from where the run ended.
 *
 * @typedef {{title: string, turn: number, line: Plan[]}} Comparison
 * @typedef {{run: Run, isPlan: boolean, caption: string}} Scene
 */

/** @param {HTMLElement} root */
export function open(root) {
  const floors = parts(root, "floor").map((element) => {
    const fold = /** @type {HTMLDetailsElement} */ (element);
    /** @type {Findings} */
    const findings = JSON.parse(fold.querySelector("script")?.textContent ?? "");
    // A climb may have many floors, so each is drawn when it is first opened.
    fold.addEventListener("toggle", () => showFloor(fold, findings), { once: true });
    const { best = [] } = findings;
    return { fold, lost: (best[0] ?? 0) - (best.at(-1) ?? 0) };
  });
  const [costliest] = floors.sort((one, other) => other.lost - one.lost);
  if (costliest) costliest.fold.open = true;
}

/** @type {(root: HTMLElement, findings: Findings) => void} */
function showFloor(root, findings) {
  const start = practise({ ...findings.start, floor: findings.floor });
  const comparisons = comparisonsFor(findings);
  const choice = /** @type {HTMLSelectElement} */ (part(root, "lines"));
  const showPlayed = fieldIn(root, "played", gettext("The line that was played"));
  const showBetter = fieldIn(root, "better", gettext("The line to compare with"));
  const played = scenesOf(start, findings.turns);

  function compare() {
    const { line, turn } = /** @type {Comparison} */ (comparisons[choice.selectedIndex]);
    const better = scenesOf(start, line);
    const turns = Math.max(line.length, findings.turns.length);
    const buttons = Array.from({ length: turns }, (_, index) => turnButton(findings, index + 1));

    /** @param {number} shown */
    function go(shown) {
      showPlayed(played, shown);
      showBetter(better, shown);
      for (const [index, button] of buttons.entries()) {
        button.ariaPressed = String(index + 1 === shown);
      }
      // Just before its BLAZE, when the torches are lit.
      const ms = (findings.turns[shown - 1] ?? findings.turns.at(-1))?.ms ?? 0;
      part(root, "seek-ms")?.setAttribute("data-seek-ms", String(Math.max(0, ms - 1)));
    }

    for (const [index, button] of buttons.entries()) {
      button.addEventListener("click", () => go(index + 1));
    }
    part(root, "turns").replaceChildren(...buttons);
    go(turn);
  }

  choice.replaceChildren(...comparisons.map(({ title }) => new Option(title)));
  choice.addEventListener("change", compare);
  compare();
}

/** @type {(findings: Findings) => Comparison[]} */
function comparisonsFor({ turns, par_line: parLine, slip, costliest, unfinished }) {
  const par = { title: gettext("The par line"), turn: 1, line: parLine };
  const toPar = slip ?? (unfinished && { turn: turns.length + 1, line: unfinished });
  const comparisons = [par];
  if (toPar && JSON.stringify(toPar.line) === JSON.stringify(parLine)) par.turn = toPar.turn;
  else if (toPar) {
    const title = fill(gettext("To par from turn %(turn)s"), { turn: toPar.turn });
    comparisons.unshift({ ...toPar, title });
  }
  if (costliest) {
    const title = fill(gettext("The best from turn %(turn)s"), { turn: costliest.turn });
    comparisons.push({ ...costliest, title });
  }
  return comparisons;
}

/**
 * Each turn as it was planned, and then how the line ends.
 * @type {(start: Run, line: Plan[]) => Scene[]}
 */
function scenesOf(start, line) {
  let run = start;
  const plans = line.map(({ wind, light }) => {
    const planned = playAll(run, [`wind ${wind}`, ...light.map((at) => `light ${at.join(" ")}`)]);
    run = playAll(planned, [`blaze ${planned.turn}`]);
    const counts = {
      turn: planned.turn,
      lit: light.length,
      burned: planned.monsters.length - run.monsters.length,
      score: figure(run.score),
    };
    const tally = gettext("Turn %(turn)s: %(lit)s lit, %(burned)s burned, score %(score)s.");
    return { run: planned, isPlan: true, caption: `${fill(tally, counts)} ${WINDS[wind]}` };
  });
  const ending = run.bonus
    ? gettext("Cleared for %(score)s, with the bonus.")
    : gettext("Not cleared, with a score of %(score)s.");
  return [...plans, { run, isPlan: false, caption: fill(ending, { score: figure(run.score) }) }];
}

/** @type {(root: HTMLElement, name: string, label: string) => (all: Scene[], turn: number) => void} */
function fieldIn(root, name, label) {
  const field = new Field(part(root, name), label);
  return (scenes, turn) => {
    const { run, isPlan, caption } = /** @type {Scene} */ (scenes[turn - 1] ?? scenes.at(-1));
    field.draw(run, isPlan ? blaze(run) : null);
    part(root, `${name}-caption`).textContent = caption;
  };
}

/**
 * Its bar is the best score that was left after the turn.
 * @type {(findings: Findings, turn: number) => HTMLButtonElement}
 */
function turnButton({ best = [], slip, costliest }, turn) {
  const button = Object.assign(document.createElement("button"), { type: "button" });
  const [most = 1, left] = [best[0], best[turn]];
  const label =
    left === undefined ? gettext("Turn %(turn)s") : gettext("Turn %(turn)s: %(left)s was left");
  button.ariaLabel = button.title = fill(label, { turn, left: figure(left ?? 0) });
  button.classList.toggle("slip", turn === slip?.turn || turn === costliest?.turn);
  button.dataset.repeats = "";
  if (left !== undefined) button.append(box("ember-analysis-bar"));
  button.style.setProperty("--left", String((left ?? 0) / most));
  button.append(String(turn));
  return button;
}
