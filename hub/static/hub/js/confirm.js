/** Asks before a form is sent, if it or the pressed button has a `data-confirm` at that moment. */
import { buttonById, byId } from "./dom.js";

// Longer than the gap in a double tap, whose second half must not answer the question.
const READING_MS = 600;

const dialog = /** @type {HTMLDialogElement} */ (byId("confirmation"));
const proceed = buttonById("confirmation-proceed");
const cancel = buttonById("confirmation-cancel");
const plainLabel = proceed.textContent;

/** @type {{form: HTMLFormElement, submitter: HTMLElement | null} | null} */
let asked = null;
let isConfirmed = false;
let timer = 0;

/** @param {HTMLElement | null} button */
function labelOf(button) {
  const text = button instanceof HTMLInputElement ? button.value : button?.textContent;
  return text?.trim() || button?.getAttribute("aria-label") || plainLabel;
}

/** @param {boolean} isWaiting */
function setWaiting(isWaiting) {
  for (const button of [proceed, cancel]) button.ariaDisabled = isWaiting ? "true" : null;
}

/** @param {SubmitEvent} event */
function ask(event) {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const { submitter } = event;
  const warning = submitter?.getAttribute("data-confirm") || form.getAttribute("data-confirm");
  if (!warning || isConfirmed) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  asked = { form, submitter };
  byId("confirmation-warning").textContent = warning;
  proceed.textContent = labelOf(submitter);
  setWaiting(true);
  clearTimeout(timer);
  timer = setTimeout(setWaiting, READING_MS, false);
  dialog.showModal();
}

// Captured, so that the form's own listeners hear only of a submission that was confirmed.
document.addEventListener("submit", ask, { capture: true });

cancel.addEventListener("click", () => {
  if (!cancel.ariaDisabled) dialog.close();
});

proceed.addEventListener("click", () => {
  if (proceed.ariaDisabled || !asked) return;
  const { form, submitter } = asked;
  dialog.close();
  if (!(submitter ?? form).isConnected) return; // The page has moved on since it asked.
  isConfirmed = true;
  form.requestSubmit(submitter);
  isConfirmed = false;
});

// The games' shortcuts listen on the document, and must not act behind the question.
dialog.addEventListener("keydown", (event) => event.stopPropagation());
