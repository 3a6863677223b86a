/** @import { Board } from "../protocol.js" */

import { byId, make } from "../dom.js";
import { post } from "../http.js";
import { offerReview } from "../replay/offer.js";
import { wireCopyButtons } from "../share.js";
import { wireReport } from "./report.js";

const RETRY_MS = 3000;
/** Long enough to watch the board light up before the page moves. */
const SCROLL_DELAY_MS = 1200;

/**
 * @param {string} url
 * @param {Board} board
 * @param {boolean} justNow Whether the player has just been looking at the board.
 */
export async function showResultCard(url, board, justNow) {
  const card = byId("result");
  for (let got = await fill(card, url); got !== "filled"; got = await fill(card, url)) {
    if (got === "refused") {
      const why = gettext("This result can no longer be shown here. Reload the page.");
      card.replaceChildren(make("p", "", why));
      break;
    }
    card.replaceChildren(make("p", "", gettext("Your result is saved. Fetching it…")));
    card.hidden = false;
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
  card.hidden = false;
  offerWalkthrough(card, board);
  offerReview();
  wireCopyButtons(card);
  wireReport(card);
  card.querySelector("h2")?.focus({ preventScroll: true });
  const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const scrolling = setTimeout(
    () => card.scrollIntoView({ block: "nearest", behavior: calm ? "auto" : "smooth" }),
    justNow ? SCROLL_DELAY_MS : 0,
  );
  // Whoever has already used the card, say to begin the walkthrough, must not be pulled back to it.
  card.addEventListener("click", () => clearTimeout(scrolling));
}

/**
 * A POST, because the card announces new badges, and does so only once.
 * @param {HTMLElement} card
 * @param {string} url
 * @returns {Promise<"filled" | "refused" | "unreachable">}
 */
async function fill(card, url) {
  try {
    const response = await post(url);
    if (response.redirected) return "refused"; // To the sign-in page.
    if (!response.ok) return response.status < 500 ? "refused" : "unreachable";
    card.innerHTML = await response.text();
    return "filled";
  } catch {
    return "unreachable";
  }
}

/**
 * @param {HTMLElement} card
 * @param {Board} board
 */
function offerWalkthrough(card, board) {
  const button = card.querySelector("button[data-walkthrough]");
  if (!(button instanceof HTMLElement)) return;
  button.hidden = !board.walkThrough;
  button.addEventListener("click", async () => {
    try {
      const { steps } = await (await fetch(button.dataset.walkthrough ?? "")).json();
      byId("cover").hidden = true;
      byId("board").inert = false;
      board.walkThrough?.(steps);
      scrollTo({ top: 0 });
    } catch {
      button.textContent = gettext("The server did not answer. Try again");
    }
  });
}

/**
 * Shows, after `anchor`, the badges that the player has earned and not yet been told of.
 * @param {Element | null} anchor
 */
export async function announceBadges(anchor) {
  const response = await post(document.body.dataset.badgesUrl ?? "").catch(() => null);
  if (response?.status === 200) anchor?.insertAdjacentHTML("afterend", await response.text());
}
