/** Wires a game's board, the screen and a session together for one player's own attempt. */

/** @import { Setup } from "./mount.js" */
/** @import { Ticket } from "./session.js" */

import { jsonById } from "../dom.js";
import { post } from "../http.js";
import { mountBoard } from "./mount.js";
import { showResultCard } from "./result-card.js";
import { PlayScreen } from "./screen.js";
import { Session } from "./session.js";

/**
 * @param {object} page
 * @param {string | undefined} page.startUrl Posted to for a ticket, if the page came without one.
 * @param {(ticket: Ticket) => void} page.onTicket
 */
export async function openPlayPage({ startUrl, onTicket }) {
  /** @type {Setup} */
  const setup = jsonById("play-setup");
  /** @type {Session | null} */
  let session = null;
  const screen = new PlayScreen(await mountBoard(setup, (move) => session?.play(move)), setup);

  /** @param {Ticket} ticket */
  function connect(ticket) {
    onTicket(ticket);
    screen.onEnded = (justNow) => showResultCard(ticket.result, justNow);
    session = new Session(ticket, screen, !setup.timed);
  }

  function stepAway() {
    if (!setup.timed || !session) return;
    session.pause();
    if (screen.isShowingBoard) screen.paused();
  }

  screen.cover.button.addEventListener("click", async () => {
    if (!session) {
      const ticket = await askForTicket(startUrl ?? "", screen);
      if (ticket) connect(ticket);
    }
    if (!document.hidden) session?.resume();
  });
  screen.pauseButton.addEventListener("click", stepAway);
  document.addEventListener("visibilitychange", () => document.hidden && stepAway());
  screen.clock.onZero = () => session?.beat();

  if (setup.ticket) connect(setup.ticket);
  screen.cover.button.disabled = false;
  return screen;
}

/**
 * @param {string} url
 * @param {PlayScreen} screen
 * @returns {Promise<Ticket | null>}
 */
async function askForTicket(url, { cover }) {
  const heading = gettext("Could not start");
  cover.button.disabled = true;
  try {
    const response = await post(url);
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
