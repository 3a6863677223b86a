/** Emberfall in the browser: a `RunController`, joined to the hub's stream of moves. */

/** @import { Board, Host } from "hub/protocol.js" */
/** @import { Wind } from "./rules/grid.js" */
/** @import { Run } from "./rules/run.js" */
/** @import { ParLine, Walkthrough } from "./walkthrough.js" */

import { part, parts } from "./elements.js";
import { Field } from "./field.js";
import { Introductions } from "./introductions.js";
import { fillSummary, showPanel } from "./panels.js";
import { readFloor } from "./rules/rows.js";
import { playAll } from "./rules/run.js";
import { ANIMATE, RunController } from "./run-controller.js";
import { describeLoss, describeRun } from "./words.js";

/** @type {(root: HTMLElement, host: Host) => Board} */
export function mount(root, host) {
  const animate = /** @type {HTMLInputElement} */ (part(host.settings, "animate"));
  animate.checked = host.preference(ANIMATE, true);
  animate.addEventListener("change", () => host.remember(ANIMATE, animate.checked));
  return new EmberfallBoard(root, host);
}

/**
 * @param {HTMLElement} frame
 * @param {Run} view
 */
export function watch(frame, view) {
  frame.classList.add("emberfall", "rival");
  const field = new Field(frame, gettext("A rival’s field"));
  field.draw(view, null);
  return (/** @type {{rows: string[], beneath: string, floor: number, wind: Wind}} */ glimpse) => {
    const { rows, beneath, floor, wind } = glimpse;
    field.draw({ ...readFloor(rows, beneath), floor, wind }, null);
  };
}

class EmberfallBoard {
  #root;
  #host;
  #controller;
  /** Loaded only if it is asked for. @type {Promise<Walkthrough> | undefined} */
  #walkthrough;
  #introductions;
  #isConfirming = false;
  #queuePlace = "";
  /** Whether the player, told that the floor cannot be won, has chosen to stay on it. */
  #staysOnFloor = false;

  /**
   * @param {HTMLElement} root
   * @param {Host} host
   */
  constructor(root, host) {
    this.#root = root;
    this.#host = host;
    this.#controller = new RunController(part(root, "table"), host);
    this.#controller.onMove = (move) => {
      host.play(move);
      if (this.#isConfirming) this.#confirm(false);
    };
    this.#controller.onIdle = (run) => this.#drawStatus(run);
    this.#introductions = new Introductions(root, host);
    for (const button of parts(root, "met")) {
      button.addEventListener("click", () => {
        this.#introductions.dismiss(button.dataset.met ?? "");
        this.#controller.skip();
      });
    }
    part(root, "table").dataset.mode = host.mode;
    this.#on("next", () => this.#controller.move("next"));
    this.#on("resign", () => this.#controller.move("resign"));
    this.#on("end", () => this.#confirm(true));
    this.#on("stay", () => {
      this.#staysOnFloor = this.#controller.run?.hopeless ?? false;
      this.#confirm(false);
    });
    root.addEventListener("keydown", ({ key }) => {
      if (key === "Escape" && this.#isConfirming) this.#confirm(false);
    });
  }

  /** @type {(view: Run, unsaved: string[]) => void} */
  show(view, unsaved) {
    const before = this.#controller.run;
    const run = playAll(view, unsaved);
    this.#queuePlace = "";
    this.#controller.live = true;
    this.#controller.show(run);
    if (run.floor === before?.floor) return;
    this.#host.announce(describeRun(run));
    const panel = parts(this.#root, "panel").find(({ hidden }) => !hidden);
    if (panel) panel.focus({ preventScroll: true });
    else this.#controller.focus();
  }

  /** @type {(events: object[], view: Run, unsaved: string[]) => void} */
  reveal(_events, view, unsaved) {
    // The controller has worked the same events out for itself, and is already playing them.
    this.show(view, unsaved);
  }

  /** @param {string} place */
  queued(place) {
    if (place === this.#queuePlace) return; // Or it would be announced every second.
    this.#queuePlace = part(this.#root, "coming").textContent = place;
  }

  cover() {
    this.#isConfirming = false;
    this.#controller.clear();
    this.#showPanel(null);
  }

  /** @param {Run} view */
  async finish(view) {
    this.#isConfirming = this.#controller.live = false;
    this.#controller.show(view);
    await this.#controller.idle;
    part(this.#root, "table").classList.add("over");
  }

  /** @param {ParLine[]} lines */
  walkThrough(lines) {
    this.#showPanel(null);
    part(this.#root, "table").classList.remove("lost");
    part(this.#root, "table").classList.add("over");
    this.#walkthrough ??= import("./walkthrough.js").then(
      ({ Walkthrough }) => new Walkthrough(this.#root, this.#controller),
    );
    this.#walkthrough.then((walkthrough) => walkthrough.open(lines));
  }

  /** @param {Run} run */
  #drawStatus(run) {
    const { live } = this.#controller;
    const isLost = run.phase === "lost";
    part(this.#root, "table").classList.toggle("lost", isLost);
    if (isLost) this.#controller.caption(describeLoss(run));
    else if (run.hopeless) this.#controller.caption(gettext("This floor cannot be won."));
    else if (!live && !run.bonus) this.#controller.caption("");
    fillSummary(this.#root, run);
    // Filled only now, so that it is announced.
    const coming = this.#queuePlace || gettext("The next floor is on its way…");
    part(this.#root, "coming").textContent = run.phase === "waiting" ? coming : "";
    const isPlanning = live && run.phase === "playing" && !run.hopeless && !this.#isConfirming;
    const lesson = isPlanning ? this.#introductions.due(run) : null;
    this.#controller.isCovered = lesson !== null;
    if (isLost) this.#showPanel(null);
    else if (this.#isConfirming && run.phase !== "won") this.#showPanel("confirm");
    else if (run.bonus) this.#showPanel("summary");
    else this.#showPanel(live && run.hopeless && !this.#staysOnFloor ? "hopeless" : lesson);
  }

  /** @param {boolean} isConfirming */
  #confirm(isConfirming) {
    this.#isConfirming = isConfirming && this.#controller.live;
    this.#controller.skip();
  }

  /** @param {string | null} name */
  #showPanel(name) {
    showPanel(this.#root, name, () => this.#controller.focus());
  }

  /** @type {(name: string, act: () => void) => void} */
  #on(name, act) {
    for (const button of parts(this.#root, name)) button.addEventListener("click", act);
  }
}
