import { buttonById, byId, setText } from "../dom.js";

/**
 * @typedef {"start" | "resume" | "takeOver"} Action What the button offers.
 * @typedef {"invitation" | "countdown" | "message"} Content The page comes with the invitation.
 */

/** @type {Record<Action, string>} */
const LABELS = {
  start: gettext("Start"),
  resume: gettext("Resume"),
  takeOver: gettext("Play here"),
};

/** The panel that stands in for the board whenever the player may not see it. */
export class BoardOverlay {
  #panel = byId("cover");
  #heading = byId("cover-heading");
  #text = byId("cover-text");
  #away = byId("cover-away");
  #link = /** @type {HTMLAnchorElement} */ (byId("cover-link"));
  #choices = byId("cover-choices");
  #invitation = { heading: this.#heading.textContent ?? "", terms: this.#text.textContent ?? "" };
  /** @type {Content} */
  #content = "invitation";
  button = buttonById("cover-button");

  showInvitation() {
    this.#draw("invitation", this.#invitation.heading, this.#invitation.terms, "start");
  }

  /** @param {string} terms Replaces those that the page came with. */
  setTerms(terms) {
    this.#invitation.terms = terms;
    if (this.#content === "invitation") this.#text.textContent = terms;
  }

  /** @param {number} seconds */
  showCountdown(seconds) {
    const text = gettext("Everyone gets the board at the same moment.");
    this.#draw("countdown", String(seconds), text);
    for (const animation of this.#heading.getAnimations()) animation.currentTime = 0;
  }

  /**
   * @param {string} heading
   * @param {string} text
   * @param {Action} [action] If there is anything to do but wait.
   */
  showMessage(heading, text, action) {
    this.#draw("message", heading, text, action);
  }

  /**
   * Says why play cannot go on here, with a link in place of the button.
   * @param {string} heading
   * @param {string} text
   * @param {{href: string, label: string}} [link] By default, to the home page.
   */
  showExit(heading, text, link) {
    this.showMessage(heading, text);
    this.#removeGuestNotice();
    this.#link.hidden = false;
    if (link) {
      this.#link.href = link.href;
      this.#link.textContent = link.label;
    }
  }

  /** @param {string} times How the player's ranking time stands. It is too lively to announce. */
  showAway(times) {
    this.#away.hidden = false;
    setText(this.#away, times);
  }

  get showsAway() {
    return !this.#panel.hidden && !this.#away.hidden;
  }

  hide() {
    this.#panel.hidden = true;
    this.#removeGuestNotice();
  }

  /** It advises signing in first, which is too late once play has begun or cannot begin. */
  #removeGuestNotice() {
    this.#panel.querySelector(".guest-notice")?.remove();
  }

  /** @type {(content: Content, heading: string, text: string, action?: Action) => void} */
  #draw(content, heading, text, action) {
    const wasPlaying = this.#panel.hidden;
    this.#content = content;
    this.#panel.hidden = false;
    this.#panel.classList.toggle("counting", content === "countdown");
    this.#choices.hidden = action !== "start";
    this.#heading.textContent = heading;
    this.#text.textContent = text;
    this.#link.hidden = this.#away.hidden = true;
    this.button.hidden = !action;
    this.button.disabled = false;
    this.button.textContent = action ? LABELS[action] : "";
    if (wasPlaying) this.button.focus({ preventScroll: true });
  }
}
