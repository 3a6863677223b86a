/** Fetches the review of an attempt into `#review`, and hands it to the game's script. */

/** @import { PageModule } from "../protocol.js" */

import { make } from "../dom.js";
import { post } from "../http.js";
import { pageHost } from "../page-host.js";

const [FIRST_WAIT_MS, LONGEST_WAIT_MS] = [300, 4000];
/** About two minutes of asking. */
const MOST_POLLS = 40;

/**
 * @param {HTMLElement} frame
 * @param {(ms: number) => void} seek Shows that moment of the replay.
 */
export async function showReview(frame, seek) {
  if (frame.hasChildNodes()) return;
  await load(frame, frame.dataset.url ?? "", gettext("Going over the moves…"));
  const root = frame.querySelector("[data-analysis-script]");
  if (!(root instanceof HTMLElement)) return;
  root.addEventListener("click", ({ target }) => {
    const button = target instanceof Element && target.closest("[data-seek-ms]");
    if (button instanceof HTMLElement) seek(Number(button.dataset.seekMs));
  });
  /** @type {PageModule} */
  const script = await import(root.dataset.analysisScript ?? "");
  script.open(root, pageHost);
  const costs = frame.querySelector("[data-costs-url]");
  if (!(costs instanceof HTMLElement)) return;
  await load(costs, costs.dataset.costsUrl ?? "", gettext("Going over your earlier solves…"));
}

/**
 * Asks until the worker has done it. After a failure, it waits to be told to try again.
 * @param {HTMLElement} target
 * @param {string} url
 * @param {string} meanwhile
 */
async function load(target, url, meanwhile) {
  const note = Object.assign(make("p", "muted"), { role: "status" });
  for (;;) {
    target.replaceChildren(note);
    note.textContent = meanwhile;
    const { status, html } = await poll(url).catch(() => ({ status: 0, html: "" }));
    if (status === 200) return fill(target, html);
    note.textContent = describeFailure(status);
    const retry = target.appendChild(make("button", "button", gettext("Try again")));
    await new Promise((resolve) => retry.addEventListener("click", resolve));
  }
}

/** @param {string} url */
async function poll(url) {
  for (let polls = 0; polls < MOST_POLLS; polls++) {
    const response = await post(url);
    if (response.redirected) return { status: 403, html: "" }; // To the sign-in page.
    if (response.status !== 202) return { status: response.status, html: await response.text() };
    const wait = Math.min(FIRST_WAIT_MS * 1.25 ** polls, LONGEST_WAIT_MS);
    await new Promise((resolve) => setTimeout(resolve, wait));
  }
  return { status: 202, html: "" };
}

/** @param {number} status */
function describeFailure(status) {
  if (status === 202) return gettext("This is taking longer than it should.");
  if (status === 429) return gettext("Too many reviews are being made just now.");
  if (status >= 400 && status < 500) return gettext("This can no longer be shown here.");
  return gettext("The server did not answer.");
}

/**
 * Waits for the fragment's styles, so that nothing is drawn or measured without them.
 * @param {HTMLElement} target
 * @param {string} html
 */
async function fill(target, html) {
  const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
  const loading = [...content.querySelectorAll("link")].map(
    (link) =>
      new Promise((resolve) => {
        link.onload = link.onerror = resolve;
        document.head.append(link);
      }),
  );
  await Promise.all(loading);
  target.replaceChildren(content);
}
