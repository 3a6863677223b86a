/** The winner's run, played at whatever speed fits it into ten seconds. */

/** @import { GameModule } from "../protocol.js" */
/** @import { Race } from "../races/messages.js" */

import { make } from "../dom.js";
import { fill } from "../http.js";

const PLAY_MS = 10_000;
/** The finished board stays for the rest of this, and then it plays again. */
const LOOP_MS = 15_000;
const RETRY_MS = 2000;

export class WinnerReplay {
  #frame;
  /** Which race and winner are shown, or on their way. */
  #wanted = "";
  /** @type {(() => void) | null} */
  #advance = null;

  /** @param {HTMLElement} frame */
  constructor(frame) {
    this.#frame = frame;
  }

  /** @param {Race | null} race One that is over, or null to take the board away. */
  draw(race) {
    const winner = race?.lanes.find(({ place }) => place === 1);
    const isSettled = race?.lanes.every(({ outcome }) => outcome !== "open");
    const wanted = race && isSettled ? `${race.number} ${winner?.seat}` : "";
    if (wanted !== this.#wanted) {
      [this.#wanted, this.#advance] = [wanted, null];
      this.#frame.replaceChildren();
      if (race && wanted) this.#fetch(race, wanted);
    }
    this.#advance?.();
  }

  /** The server decides whether there is one. @type {(race: Race, wanted: string) => Promise<void>} */
  async #fetch(race, wanted) {
    const fetched = make("div", "");
    const outcome = await fill(fetched, `${race.number}/replay/`);
    const data = fetched.querySelector("script")?.textContent;
    /** @type {{script: string, view: any, frames: [ms: number, glimpse: any][]} | null} */
    const replay = data ? JSON.parse(data) : null;
    /** @type {GameModule | null} */
    const game = replay && (await import(replay.script).catch(() => null));
    if (wanted !== this.#wanted) return;
    if (replay && game) {
      this.#frame.replaceChildren(...fetched.childNodes);
      const board = /** @type {HTMLElement} */ (this.#frame.querySelector("[data-board]"));
      this.#advance = player(game.watch(board, replay.view), replay.frames);
    } else if (outcome === "unreachable") {
      setTimeout(() => wanted === this.#wanted && this.#fetch(race, wanted), RETRY_MS);
    } else {
      this.#frame.replaceChildren(make("p", "no-replay", whyNot(race)));
    }
  }
}

/** @param {Race} race */
function whyNot({ on_daily, kind }) {
  return on_daily || kind === "quick"
    ? gettext("There is no replay, because others have yet to play this board.")
    : gettext("There is no replay of this race.");
}

/**
 * Each move gets the same time, since a long think would leave the class looking at nothing.
 * @param {(glimpse: any) => void} redraw
 * @param {[ms: number, glimpse: any][]} frames
 */
function player(redraw, frames) {
  const startedAt = performance.now();
  let drawn = -1;
  return () => {
    const part = Math.min(1, ((performance.now() - startedAt) % LOOP_MS) / PLAY_MS);
    const index = Math.floor(part * (frames.length - 1));
    if (index !== drawn) redraw(frames[index]?.[1]);
    drawn = index;
  };
}
