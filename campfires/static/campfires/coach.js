/** The panel that says what the meadow is pointing at, one slide at a time. */

/** @import { Slide } from "./explanation.js" */

import { part } from "./parts.js";

/**
 * @typedef {object} Talk
 * @property {Slide[]} slides
 * @property {string} lastWord What the forward button says on the last slide.
 * @property {(index: number) => void} onSlide
 * @property {(finished: boolean) => void} onEnd `finished` is false if it was dismissed.
 */

export class Coach {
  #announce;
  /** @type {Talk | null} */
  #talk = null;
  #index = 0;
  panel;

  /**
   * @param {HTMLElement} root Holds campfires/coach.html.
   * @param {(text: string) => void} announce
   */
  constructor(root, announce) {
    this.panel = part(root, "coach");
    this.#announce = announce;
    part(root, "back").addEventListener("click", () => this.#turnTo(this.#index - 1));
    part(root, "dismiss").addEventListener("click", () => this.end(false));
    part(root, "forward").addEventListener("click", () => {
      if (this.#index + 1 === this.#talk?.slides.length) this.end(true);
      else this.#turnTo(this.#index + 1);
    });
    root.addEventListener("keydown", ({ key }) => key === "Escape" && this.end(false));
    this.panel.addEventListener("keydown", ({ key }) => {
      if (key === "ArrowLeft") this.#turnTo(this.#index - 1);
      if (key === "ArrowRight") this.#turnTo(this.#index + 1);
    });
  }

  get isOpen() {
    return this.#talk !== null;
  }

  /** @param {Talk} talk */
  begin(talk) {
    this.#talk = talk;
    this.panel.hidden = false;
    this.#turnTo(0);
  }

  /** @param {boolean} finished */
  end(finished) {
    const talk = this.#talk;
    this.#talk = null;
    this.panel.hidden = true;
    part(this.panel, "text").replaceChildren();
    talk?.onEnd(finished);
  }

  /** @param {number} index */
  #turnTo(index) {
    const slide = this.#talk?.slides[index];
    if (!this.#talk || !slide) return;
    const { panel } = this;
    const count = this.#talk.slides.length;
    const place = interpolate(gettext("%(at)s of %(count)s"), { at: index + 1, count }, true);
    this.#index = index;
    part(panel, "title").textContent = slide.title;
    part(panel, "place").textContent = count > 1 ? place : "";
    part(panel, "text").textContent = slide.text;
    part(panel, "back").hidden = count === 1;
    part(panel, "back").ariaDisabled = String(index === 0);
    part(panel, "forward").textContent = index + 1 < count ? gettext("Next") : this.#talk.lastWord;
    part(panel, "forward").toggleAttribute("data-repeats", index + 1 < count);
    const roles = [...slide.notes.values()].map(({ role }) => String(role));
    for (const key of panel.querySelectorAll("li")) {
      key.hidden = slide.corrects || !roles.includes(key.dataset.note ?? "");
    }
    this.#talk.onSlide(index);
    this.#announce(`${slide.title}. ${slide.text}`);
  }
}
