/** @import { Cover } from "./cover.js" */
/** @import { Ticket } from "./session.js" */

import { post } from "../http.js";

const RETRY_MS = 1500;

/**
 * Asks the server to begin an attempt, and says on the cover why, if it will not.
 * @param {string} url
 * @param {Cover} cover
 * @returns {Promise<Ticket | null>}
 */
export async function askForTicket(url, cover) {
  const heading = gettext("Could not start");
  cover.button.disabled = true;
  try {
    let response = await post(url);
    while (response.status === 202) {
      cover.show(gettext("Gathering wood…"), (await response.json()).waiting);
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      response = await post(url);
    }
    const answer = await response.json();
    if (response.ok) return answer;
    const link = { href: answer.next, label: gettext("Play the new Daily") };
    if (answer.next) cover.deadEnd(heading, answer.error, link);
    else cover.show(heading, answer.error, gettext("Start"));
  } catch {
    const text = gettext("The server did not answer. Check your connection and try again.");
    cover.show(heading, text, gettext("Start"));
  }
  return null;
}
