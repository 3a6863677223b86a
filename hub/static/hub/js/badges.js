import { post } from "./http.js";

/**
 * Shows, after `anchor`, the badges that the player has earned and not yet been told of.
 * @param {Element | null} anchor
 */
export async function announceBadges(anchor) {
  const response = await post(document.body.dataset.badgesUrl ?? "").catch(() => null);
  if (response?.status === 200) anchor?.insertAdjacentHTML("afterend", await response.text());
}
