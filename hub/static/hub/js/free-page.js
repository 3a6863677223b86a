import { byId } from "./dom.js";
import { Table } from "./play/table.js";
import { askForTicket } from "./play/ticket.js";
import { wireCopyButtons } from "./share.js";

const play = byId("play");
const { startUrl, trackUrl, startsAtOnce } = play.dataset;

const table = await Table.open({
  askForTicket: ({ cover }) => askForTicket(startUrl ?? "", cover),
  onTicket(ticket) {
    if (ticket.blurb) byId("blurb").textContent = ticket.blurb;
    if (ticket.credit) byId("credit").textContent = ticket.credit;
    if (ticket.credit) byId("credit").hidden = false;
    const link = document.getElementById("board-link");
    if (link instanceof HTMLInputElement && ticket.link) {
      link.value = ticket.link;
      byId("sharing").hidden = false;
    }
  },
});
wireCopyButtons(play);

if (startsAtOnce !== undefined) {
  // The player has only just asked for this board; a reload should not ask again.
  history.replaceState(null, "", trackUrl);
  table.start();
}
