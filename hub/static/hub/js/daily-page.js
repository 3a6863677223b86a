import { byId } from "./dom.js";
import { Table } from "./play/table.js";
import { askForTicket } from "./play/ticket.js";
import { showCrowd } from "./races/crowd.js";
import { at } from "./server-time.js";

const { startUrl, datedUrl, latestUrl, turnsOverAt, closesAt } = byId("play").dataset;
/** @type {number | null} */
let attemptId = null;

const table = await Table.open({
  askForTicket({ cover }) {
    const relaxed = document.querySelector("#relaxed:checked");
    return askForTicket(startUrl + (relaxed ? "?relaxed=1" : ""), cover);
  },
  onTicket({ id }) {
    attemptId = id;
    document.querySelector("label:has(#relaxed)")?.remove();
    // From here on a reload must find this Daily, even after midnight.
    history.replaceState(null, "", datedUrl);
  },
});
showCrowd(byId("crowd"), table.screen, () => attemptId);

at(turnsOverAt, () => {
  if (attemptId === null) location.replace(latestUrl ?? "/");
});
at(closesAt, () => {
  byId("new-daily").hidden = false;
});
