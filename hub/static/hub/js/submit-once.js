/** Keeps a form from being sent again while its answer is on the way. */

/** After this the answer may be lost. The server knows a repeat, so another try is safe. */
const TIMEOUT_MS = 8000;

/** @type {{form: EventTarget | null, submitter: HTMLElement | null} | null} */
let inFlight = null;
let timer = 0;
/** Tells the server that a form sent after going back to this page is not a repeat. */
let visit = Date.now();

function release() {
  clearTimeout(timer);
  inFlight?.submitter?.removeAttribute("aria-busy");
  inFlight = null;
}

/** @param {SubmitEvent} event */
function refuseRepeat(event) {
  if (event.target !== inFlight?.form) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {SubmitEvent} event */
function hold({ target, submitter, defaultPrevented }) {
  const form = /** @type {HTMLFormElement} */ (target);
  if (defaultPrevented || form.method !== "post") return;
  release();
  inFlight = { form, submitter };
  submitter?.setAttribute("aria-busy", "true");
  timer = setTimeout(release, TIMEOUT_MS);
}

addEventListener("submit", refuseRepeat, { capture: true });
addEventListener("submit", hold); // Last, to see whether a script has taken the form over.

addEventListener("formdata", (event) => {
  const { formData } = /** @type {FormDataEvent} */ (event);
  if (formData.has("csrfmiddlewaretoken")) formData.set("page_visit", String(visit));
});

addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  visit = Date.now();
  release();
});

// The browser's Stop button. One that does not report it waits out the timeout.
window.navigation?.addEventListener("navigateerror", release);

export {};
