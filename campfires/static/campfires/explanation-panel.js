/** The panel that says what the meadow is pointing at, one slide at a time. */

/** @import { Slide } from "./explanation.js" */

import { part } from "./elements.js";

/**
 * @typedef {object} Slideshow
 * @property {Slide[]} slides
 * @property {string} lastLabel What the forward button says on the last slide.
 * @property {(index: number) => void} onSlide
 * @property {(finished: boolean) => void} onEnd `finished` is false if it was dismissed.
 */

export class ExplanationPanel {
  #announce;
  /** @type {Slideshow | null} */
  #slideshow = null;
  #index = 0;
  element;

  /**
   * @param {HTMLElement} root Holds campfires/coach.html.
   * @param {(text: string) => void} announce
   */
  constructor(root, announce) {
    this.element = part(root, "coach");
    this.#announce = announce;
    part(root, "back").addEventListener("click", () => this.#showSlide(this.#index - 1));
    part(root, "dismiss").addEventListener("click", () => this.end(false));
    part(root, "forward").addEventListener("click", () => {
      if (this.#index + 1 === this.#slideshow?.slides.length) this.end(true);
      else this.#showSlide(this.#index + 1);
    });
    root.addEventListener("keydown", ({ key }) => key === "Escape" && this.end(false));
    this.element.addEventListener("keydown", ({ key }) => {
      if (key === "ArrowLeft") this.#showSlide(this.#index - 1);
      if (key === "ArrowRight") this.#showSlide(this.#index + 1);
    });
  }

  get isOpen() {
    return this.#slideshow !== null;
  }

  /** @param {Slideshow} slideshow */
  begin(slideshow) {
    this.#slideshow = slideshow;
    this.element.hidden = false;
    this.#showSlide(0);
  }

  /** @param {boolean} finished */
  end(finished) {
    const slideshow = this.#slideshow;
    this.#slideshow = null;
    this.element.hidden = true;
    part(this.element, "text").replaceChildren();
    slideshow?.onEnd(finished);
  }

  /** @param {number} index */
  #showSlide(index) {
    const slide = this.#slideshow?.slides[index];
    if (!this.#slideshow || !slide) return;
    const panel = this.element;
    const count = this.#slideshow.slides.length;
    const place = interpolate(gettext("%(at)s of %(count)s"), { at: index + 1, count }, true);
    this.#index = index;
    part(panel, "title").textContent = slide.title;
    part(panel, "place").textContent = count > 1 ? place : "";
    part(panel, "text").textContent = slide.text;
    part(panel, "back").hidden = count === 1;
    part(panel, "back").ariaDisabled = String(index === 0);
    part(panel, "forward").textContent =
      index + 1 < count ? gettext("Next") : this.#slideshow.lastLabel;
    part(panel, "forward").toggleAttribute("data-repeats", index + 1 < count);
    const roles = [...slide.notes.values()].map(({ role }) => String(role));
    for (const key of panel.querySelectorAll("li")) {
      key.hidden = slide.corrects || !roles.includes(key.dataset.note ?? "");
    }
    this.#slideshow.onSlide(index);
    this.#announce(`${slide.title}. ${slide.text}`);
  }
}
