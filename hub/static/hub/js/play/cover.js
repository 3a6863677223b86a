import { buttonById, byId } from "../dom.js";

/** The panel that stands in for the board whenever the player may not see it. */
export class Cover {
  #panel = byId("cover");
  #heading = byId("cover-heading");
  #text = byId("cover-text");
  #away = byId("cover-away");
  #link = /** @type {HTMLAnchorElement} */ (byId("cover-link"));
  #choices = byId("cover-choices");
  #invitation = [this.#heading.textContent ?? "", this.#text.textContent ?? ""];
  button = buttonById("cover-button");

  /**
   * @param {string} heading
   * @param {string} text
   * @param {string} [action] The button's name, if there is anything to do but wait.
   */
  show(heading, text, action) {
    const wasPlaying = this.#panel.hidden;
    this.#panel.hidden = false;
    this.#panel.classList.remove("counting");
    this.#choices.hidden = action !== gettext("Start");
    this.#heading.textContent = heading;
    this.#text.textContent = text;
    this.#link.hidden = this.#away.hidden = true;
    this.button.hidden = !action;
    this.button.disabled = false;
    this.button.textContent = action ?? "";
    if (wasPlaying) this.button.focus({ preventScroll: true });
  }

  /** @param {number} seconds */
  count(seconds) {
    this.show(String(seconds), gettext("Everyone gets the board at the same moment."));
    this.#panel.classList.add("counting");
    for (const beat of this.#heading.getAnimations()) beat.currentTime = 0;
  }

  /** @param {string} times How the player's ranking time stands. It is too lively to announce. */
  showAway(times) {
    this.#away.hidden = false;
    if (this.#away.textContent !== times) this.#away.textContent = times;
  }

  get showsAway() {
    return !this.#panel.hidden && !this.#away.hidden;
  }

  /** @param {string} terms Replaces those that the page came with. */
  offer(terms) {
    if (this.#text.textContent === this.#invitation[1]) this.#text.textContent = terms;
    this.#invitation[1] = terms;
  }

  /** Goes back to the words that the page came with. */
  invite() {
    const [heading = "", text = ""] = this.#invitation;
    this.show(heading, text, gettext("Start"));
  }

  /**
   * @param {string} heading
   * @param {string} text
   * @param {{href: string, label: string}} [link]
   */
  deadEnd(heading, text, link) {
    this.show(heading, text);
    this.#link.hidden = false;
    if (link) {
      this.#link.href = link.href;
      this.#link.textContent = link.label;
    }
  }

  lift() {
    this.#panel.hidden = true;
    this.#panel.querySelector(".guest-notice")?.remove(); // Too late, once the board has been seen.
  }
}
