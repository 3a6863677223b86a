/** Conveniences for the desk's review pages, each of which also works as plain forms and links. */

import { wireCopyButtons } from "./share.js";

const POLL_MS = 1000;
/** Django takes far less in a form's fields than in its files. */
const LONGEST_PASTE = 100_000;

wireCopyButtons(document.body);
wireTickAll(document.querySelector("[data-tick-all]"));
sendLongPasteAsFile(document.querySelector("[data-import]"));
waitForWorker(document.querySelector("[data-waiting]"));

/** @param {Element | null} all */
function wireTickAll(all) {
  if (!(all instanceof HTMLInputElement) || !all.form) return;
  const boxes = [...all.form.querySelectorAll("input")].filter(({ name }) => name === "ticked");
  all.form.addEventListener("change", ({ target }) => {
    if (target === all) for (const box of boxes) box.checked = all.checked;
    else all.checked = boxes.every(({ checked }) => checked);
  });
}

/** @param {Element | null} form */
function sendLongPasteAsFile(form) {
  if (!(form instanceof HTMLFormElement)) return;
  form.addEventListener("formdata", ({ formData }) => {
    const [pasted, file] = [String(formData.get("pasted")), formData.get("file")];
    if (pasted.length <= LONGEST_PASTE || (file instanceof File && file.name)) return;
    formData.set("file", new File([pasted], gettext("Pasted boards")));
    formData.set("pasted", "");
  });
}

/**
 * Keeps a note of progress up to date, and loads the page again once it no longer has one.
 * @param {Element | null} note
 */
async function waitForWorker(note) {
  while (note) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    try {
      const response = await fetch(location.href);
      if (response.status >= 500) continue;
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      const latest = page.querySelector("[data-waiting]");
      if (!latest) return location.reload();
      if (note.textContent !== latest.textContent) note.textContent = latest.textContent;
    } catch {
      // The server may be restarting. The work is stored, and will go on.
    }
  }
}
