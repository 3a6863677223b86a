/** Reports the puzzle to the editors, during play or after it, without leaving the board. */

import { byId } from "../dom.js";
import { post } from "../http.js";

/**
 * Wires up the report dialog, once the player has an attempt.
 * @param {string} url
 */
export function offerReport(url) {
  const [play, home] = [byId("play"), byId("report")];
  const dialog = /** @type {HTMLDialogElement} */ (home.querySelector("dialog"));
  /** @param {string} selector */
  const part = (selector) => /** @type {HTMLElement} */ (dialog.querySelector(selector));
  const form = /** @type {HTMLFormElement} */ (part("form"));
  const [answer, close] = [part("[data-report-answer]"), part("[data-close]")];

  home.querySelector("[data-report]")?.removeAttribute("hidden");
  play.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element && target.closest("[data-report]"))) return;
    form.hidden = false;
    answer.replaceChildren();
    // A race that ends takes its board out of the page, which must not take the words too.
    document.body.append(dialog);
    dialog.showModal();
  });
  play.addEventListener("fireside:play", (event) => {
    part("[data-while-open]").hidden = /** @type {CustomEvent} */ (event).detail.isOver;
  });
  close.addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => dialog.open || home.append(dialog));

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    const { thanks, error } = await send(url, form);
    form.ariaBusy = null;
    answer.textContent = thanks ?? error ?? "";
    if (!thanks) return;
    form.reset();
    form.hidden = true;
    close.focus();
  });
}

/**
 * A result card with a link of its own takes over from the play screen's.
 * @param {HTMLElement} card
 */
export function wireReport(card) {
  if (card.querySelector("[data-report]")) document.querySelector("#report > button")?.remove();
}

/**
 * @param {string} url
 * @param {HTMLFormElement} form
 * @returns {Promise<{thanks?: string, error?: string}>}
 */
async function send(url, form) {
  try {
    const response = await post(url, new FormData(form));
    if (response.status === 403 || response.status === 404) {
      return { error: gettext("This browser is no longer signed in as this puzzle’s player.") };
    }
    return await response.json();
  } catch {
    return { error: gettext("The server did not answer. Try again") };
  }
}
