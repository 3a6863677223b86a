import { byId } from "./dom.js";
import { Table } from "./play/table.js";
import { askForTicket } from "./play/ticket.js";
import { at } from "./server-time.js";

const { startUrl, datedUrl, latestUrl, turnsOverAt, closesAt } = byId("play").dataset;
let hasAttempt = false;

await Table.open({
  askForTicket({ cover }) {
    const relaxed = document.querySelector("#relaxed:checked");
    return askForTicket(startUrl + (relaxed ? "?relaxed=1" : ""), cover);
  },
  onTicket() {
    hasAttempt = true;
    document.querySelector("label:has(#relaxed)")?.remove();
    // From here on a reload must find this Daily, even after midnight.
    history.replaceState(null, "", datedUrl);
  },
});

at(turnsOverAt, () => {
  if (!hasAttempt) location.replace(latestUrl ?? "/");
});
at(closesAt, () => {
  byId("new-daily").hidden = false;
});
