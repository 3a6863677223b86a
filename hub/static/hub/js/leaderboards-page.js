/** Keeps the page's `#live` part up to date as results come in. */

import { Connection } from "./connection.js";
import { byId } from "./dom.js";

const HEARTBEAT_MS = 10_000;
const SPREAD_MS = 1000;

let timer = 0;

async function refresh() {
  timer = 0;
  const response = await fetch(location.href).catch(() => null);
  if (!response?.ok) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const [live, fresh] = [byId("live"), page.getElementById("live")];
  if (!fresh || fresh.innerHTML === live.innerHTML) return;
  const links = () => [...live.querySelectorAll("a")];
  const focused = links().find((link) => link === document.activeElement)?.href;
  live.replaceChildren(...fresh.childNodes);
  links()
    .find((link) => link.href === focused)
    ?.focus({ preventScroll: true });
}

const connection = new Connection(
  {
    path: () => "/ws/v1/leaderboards/",
    onMessage({ type }) {
      if (type !== "changed" || timer) return;
      // Every reader hears at the same moment; they should not all ask at the same moment.
      timer = setTimeout(refresh, Math.random() * SPREAD_MS);
    },
    onLost() {},
    onClosed() {},
  },
  HEARTBEAT_MS,
);

function follow() {
  if (document.hidden) connection.close();
  else connection.open();
}

document.addEventListener("visibilitychange", follow);
follow();
