/** The form that plans a race night. The server takes its time in UTC, and the host sees their own. */

import { Connection } from "../connection.js";
import { byId } from "../dom.js";

const HEARTBEAT_MS = 8000;

const form = /** @type {HTMLFormElement} */ (byId("plan"));
const start = /** @type {HTMLInputElement} */ (byId("id_starts_at"));
const count = /** @type {HTMLSelectElement} */ (byId("id_rounds"));
const rows = [...byId("round-rows").querySelectorAll("li")];

/** As a `datetime-local` field holds it. @param {number} ms */
const fieldValue = (ms) => new Date(ms).toISOString().slice(0, 16);

const saved = new Date(`${start.defaultValue}Z`);
if (saved.getTime()) {
  start.defaultValue = fieldValue(saved.getTime() - saved.getTimezoneOffset() * 60_000);
}
byId("time-zone").textContent = Intl.DateTimeFormat().resolvedOptions().timeZone.replace("_", " ");
form.addEventListener("formdata", ({ formData }) => {
  const chosen = new Date(start.value).getTime();
  if (chosen) formData.set(start.name, fieldValue(chosen));
});

function showRows() {
  for (const [index, row] of rows.entries()) row.hidden = index >= Number(count.value);
}
count.addEventListener("change", showRows);
addEventListener("pageshow", showRows); // Going back restores the count without a `change`.
showRows();

for (const row of rows) {
  const [track, limit] = row.querySelectorAll("select");
  track?.addEventListener("change", () => {
    if (limit) limit.value = track.selectedOptions[0]?.dataset.limit ?? limit.value;
  });
}

// A host who seemed to be away would lose the room to someone in it before they could save.
if (form.dataset.room) {
  const path = () => `/ws/v1/rooms/${form.dataset.room}/?changes`;
  new Connection({ path, onMessage() {}, onLost() {}, onClosed() {} }, HEARTBEAT_MS).open();
}
