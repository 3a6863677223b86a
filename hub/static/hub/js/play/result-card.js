import { byId, make } from "../dom.js";
import { fill } from "../http.js";

const RETRY_MS = 3000;
/** Long enough to watch the board light up before the page moves. */
const ADMIRE_MS = 1200;

/**
 * @param {string} url
 * @param {boolean} justNow Whether the player has just been looking at the board.
 */
export async function showResultCard(url, justNow) {
  const card = byId("result");
  while (!(await fill(card, url))) {
    card.replaceChildren(make("p", "", gettext("Your result is saved. Fetching it…")));
    card.hidden = false;
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
  card.hidden = false;
  card.querySelector("h2")?.focus({ preventScroll: true });
  const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  setTimeout(
    () => card.scrollIntoView({ block: "nearest", behavior: calm ? "auto" : "smooth" }),
    justNow ? ADMIRE_MS : 0,
  );
}
