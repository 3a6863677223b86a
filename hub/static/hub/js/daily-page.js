import { byId } from "./dom.js";
import { openPlayPage } from "./play/page.js";
import { at } from "./server-time.js";

const { startUrl, datedUrl, latestUrl, turnsOverAt, closesAt } = byId("play").dataset;
let hasAttempt = false;

await openPlayPage({
  startUrl,
  onTicket() {
    hasAttempt = true;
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
