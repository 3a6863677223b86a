import { byId } from "./dom.js";
import { serverNow, soonAfter } from "./server-time.js";

const turnover = byId("turnover");
const due = new Date(turnover.dataset.at ?? "");

function showTurnover() {
  const minutes = Math.max(1, Math.ceil((due.getTime() - serverNow()) / 60_000));
  turnover.textContent = interpolate(
    gettext("New ones in %(hours)s h %(minutes)s min, at %(time)s your time"),
    {
      hours: Math.floor(minutes / 60),
      minutes: minutes % 60,
      time: due.toLocaleTimeString([], { timeStyle: "short" }),
    },
    true,
  );
}

showTurnover();
setInterval(showTurnover, 5000);
soonAfter(turnover.dataset.at, () => location.reload());
