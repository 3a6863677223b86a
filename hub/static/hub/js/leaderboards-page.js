/** Keeps the tables in the page's `#live` part up to date as results come in. */

import { Connection } from "./connection.js";
import { byId } from "./dom.js";

/** The server waits 25 s. A beat costs it as much as an update, so they are few. */
const HEARTBEAT_MS = 20_000;
/** Every reader hears of a new day at the same moment, when the server is at its busiest. */
const RELOAD_SPREAD_MS = 30_000;

/** @typedef {{entry: number, html: string, page: number | null}} OwnRow */

const live = byId("live");
/** Each table as all its readers are sent it. @type {Map<string, string>} */
const shared = new Map();
let reloading = 0;

/** @param {{board: string, html?: string, own: OwnRow | null}} message */
function showTable({ board, html, own }) {
  if (html) shared.set(board, html);
  const template = document.createElement("template");
  template.innerHTML = shared.get(board) ?? "";
  const shown = live.querySelector(`[data-board="${CSS.escape(board)}"]`);
  const fresh = template.content.firstElementChild;
  if (!shown || !fresh) return;
  if (own) addOwnRow(fresh, own);
  if (fresh.isEqualNode(shown)) return;
  const focused = [...shown.querySelectorAll("a")].find((link) => link === document.activeElement);
  shown.replaceWith(fresh);
  [...fresh.querySelectorAll("a")]
    .find((link) => link.href === focused?.href)
    ?.focus({ preventScroll: true });
}

/**
 * @param {Element} table
 * @param {OwnRow} own
 */
function addOwnRow(table, { entry, html, page }) {
  const listed = table.querySelector(`[data-entry="${entry}"]`);
  if (listed) listed.outerHTML = html;
  else table.querySelector("tbody")?.insertAdjacentHTML("beforeend", html);
  const link = table.querySelector("[data-own-page]");
  if (!link || !page) return;
  link.setAttribute("href", link.getAttribute("href")?.replace(/\d+$/, String(page)) ?? "");
  link.removeAttribute("hidden");
}

const connection = new Connection(
  {
    path: () => live.dataset.socket ?? "",
    onMessage(message) {
      if (message.type === "table") showTable(message);
      else if (message.type === "changed" && !reloading) {
        reloading = setTimeout(reload, Math.random() * RELOAD_SPREAD_MS);
      }
    },
    onLost() {},
    onClosed() {},
  },
  HEARTBEAT_MS,
);

/** Without a network, the browser would put its error in place of the page. */
function reload() {
  reloading = 0;
  if (connection.isOpen) location.reload();
}

function follow() {
  if (document.hidden) connection.close();
  else connection.open();
}

document.addEventListener("visibilitychange", follow);
follow();
