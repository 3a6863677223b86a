/** `<local-time datetime="…">` shows a moment in the reader's time zone, and can count down to it. */

import { setText } from "../dom.js";
import { serverNow } from "../server-time.js";
import { localTime, timeLeft } from "./words.js";

class LocalTime extends HTMLElement {
  #ticker = 0;

  connectedCallback() {
    const instant = this.getAttribute("datetime") ?? "";
    const time = localTime(instant);
    setText(this, time);
    if (!this.hasAttribute("counts-down")) return;
    const draw = () => {
      const ms = Date.parse(instant) - serverNow();
      const words =
        ms > 0 ? gettext("%(time)s · in %(left)s") : gettext("%(time)s · about to start");
      setText(this, interpolate(words, { time, left: timeLeft(ms) }, true));
    };
    this.#ticker = setInterval(draw, 500);
    draw();
  }

  disconnectedCallback() {
    clearInterval(this.#ticker);
  }
}

customElements.define("local-time", LocalTime);
