/** Draws meadows on the editor's desk: a puzzle with its trace, and what is wrong with an import. */

/** @import { Hint, Slide } from "./explanation.js" */
/** @import { Shown } from "./meadow.js" */

import { part } from "./elements.js";
import { noted } from "./explanation.js";
import { Position, shownMarks } from "./marks.js";
import { Meadow } from "./meadow.js";
import { slidesOf } from "./walkthrough.js";

for (const root of document.querySelectorAll("[data-review]")) {
  if (root instanceof HTMLElement) showPuzzle(root, dataIn(root));
}
for (const root of document.querySelectorAll("[data-evidence]")) {
  if (root instanceof HTMLElement) showEvidence(root, dataIn(root));
}

/**
 * @param {HTMLElement} root
 * @param {{rows: string[], answer: number[], steps: Hint[]}} puzzle
 */
function showPuzzle(root, { rows, answer, steps }) {
  const meadow = readOnlyMeadow(root, rows);
  const scrubber = /** @type {HTMLInputElement} */ (part(root, "scrubber"));
  /** @type {Slide & {position: Position, step?: number}} */
  const opening = {
    title: gettext("The grader’s trace"),
    text: gettext("Step through it to see how a person would solve this meadow."),
    notes: new Map(),
    camps: lettersOf(rows),
    position: Position.blank(rows),
  };
  const slides = [opening, ...slidesOf(steps, rows)];
  scrubber.max = String(slides.length - 1);

  /** @param {number} index */
  function go(index, withAnswer = false) {
    const slide = slides[index];
    if (!slide) return;
    scrubber.valueAsNumber = index;
    if (withAnswer) meadow.draw(marksOf(answer, rows), [], opening);
    else meadow.draw(shownMarks(slide.position, true), [], slide);
    const place = slide.step ? `${slide.step}/${steps.length} · ` : "";
    part(root, "title").textContent = withAnswer ? gettext("The answer") : place + slide.title;
    part(root, "text").textContent = withAnswer ? "" : slide.text;
    part(root, "answer").ariaPressed = String(withAnswer);
    part(root, "back").ariaDisabled = String(index === 0);
    part(root, "forward").ariaDisabled = String(index === slides.length - 1);
  }

  scrubber.addEventListener("input", () => go(scrubber.valueAsNumber));
  part(root, "back").addEventListener("click", () => go(scrubber.valueAsNumber - 1));
  part(root, "forward").addEventListener("click", () => go(scrubber.valueAsNumber + 1));
  part(root, "answer").addEventListener("click", () =>
    go(scrubber.valueAsNumber, part(root, "answer").ariaPressed !== "true"),
  );
  for (const chip of root.querySelectorAll("li")) {
    const square = meadow.squares.find(({ dataset }) => dataset.camp === chip.dataset.camp);
    chip.style.setProperty("--cloth", square?.style.getPropertyValue("--cloth") ?? "");
  }
  go(0);
}

/**
 * Where there are two answers, the fires that tell them apart are ringed.
 * @param {HTMLElement} root
 * @param {{rows: string[], answers: number[][]}} evidence
 */
function showEvidence(root, { rows, answers }) {
  root.querySelectorAll("figure").forEach((figure, index) => {
    const answer = answers[index] ?? [];
    const own = answer.flatMap((column, row) =>
      answers.every((other) => other[row] === column) ? [] : [row * rows.length + column],
    );
    const notes = new Map(noted(own, { role: "cause" }));
    const camps = answer.length ? [] : lettersOf(rows);
    readOnlyMeadow(figure, rows).draw(marksOf(answer, rows), [], { notes, camps });
  });
}

/** @type {(root: HTMLElement, rows: string[]) => Meadow} */
function readOnlyMeadow(root, rows) {
  const meadow = new Meadow(part(root, "meadow"), rows);
  meadow.grid.ariaReadOnly = "true";
  return meadow;
}

/** @type {(answer: number[], rows: string[]) => Shown[]} */
function marksOf(answer, rows) {
  return rows.flatMap((camps, row) =>
    [...camps].map((_, column) => (answer[row] === column ? "fire" : "empty")),
  );
}

/** @param {string[]} rows */
function lettersOf(rows) {
  return [...new Set(rows.join(""))];
}

/** @param {HTMLElement} root */
function dataIn(root) {
  return JSON.parse(root.querySelector("script")?.textContent ?? "");
}
