import { byId, jsonById } from "./dom.js";
import { Table } from "./play/table.js";
import { askForTicket } from "./play/ticket.js";
import { showCrowd } from "./races/crowd.js";
import { at } from "./server-time.js";

const { startUrl, datedUrl, latestUrl, turnsOverAt, closesAt } = byId("play").dataset;
/** @type {number | null} */
let attemptId = null;

const table = await Table.open({
  askForTicket({ cover }) {
    const isRelaxed = document.querySelector("#relaxed:checked");
    return askForTicket(startUrl + (isRelaxed ? "?relaxed=1" : ""), cover);
  },
  onTicket({ id }) {
    attemptId = id;
    document.querySelector("label:has(#relaxed)")?.remove();
    // From here on a reload must find this Daily, even after midnight.
    history.replaceState(null, "", datedUrl);
  },
});
const relaxed = document.getElementById("relaxed");
if (relaxed instanceof HTMLInputElement) {
  const usualTerms = byId("cover-text").textContent ?? "";
  const relaxedTerms = /** @type {HTMLTemplateElement} */ (byId("relaxed-terms")).content
    .textContent;
  const showTerms = () => {
    table.screen.cover.offer(relaxed.checked ? (relaxedTerms ?? "") : usualTerms);
    table.screen.clock.offer(relaxed.checked ? null : jsonById("play-setup").limit_ms);
  };
  relaxed.addEventListener("change", showTerms);
  showTerms(); // A browser may have restored the switch.
}

showCrowd(byId("crowd"), table.screen, () => attemptId);

at(turnsOverAt, () => {
  if (attemptId === null) location.replace(latestUrl ?? "/");
});
at(closesAt, () => {
  byId("new-daily").hidden = false;
});
