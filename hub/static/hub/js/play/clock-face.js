import { minutesAndSeconds } from "../format.js";

const URGENT_MS = 30_000;

/** Shows the server's clock, and counts on between its readings. It decides nothing. */
export class ClockFace {
  #element;
  #limitMs;
  #elapsedMs = 0;
  /** When `#elapsedMs` was read, or null while stopped. @type {number | null} */
  #since = null;
  /** Called on every tick at zero, until the server confirms it. */
  onZero = () => {};

  /**
   * @param {HTMLElement} element
   * @param {number | null} limitMs
   */
  constructor(element, limitMs) {
    this.#element = element;
    this.#limitMs = limitMs;
    const ticker = setInterval(
      () => (element.isConnected ? this.#tick() : clearInterval(ticker)),
      200,
    );
  }

  /** @param {{state: string, elapsed_ms: number, limit_ms: number | null}} reading */
  read({ state, elapsed_ms, limit_ms }) {
    this.#limitMs = limit_ms;
    this.set(elapsed_ms, state === "running");
  }

  get elapsedMs() {
    return this.#elapsedMs + (this.#since === null ? 0 : performance.now() - this.#since);
  }

  /**
   * @param {number} elapsedMs
   * @param {boolean} running
   */
  set(elapsedMs, running) {
    this.#elapsedMs = elapsedMs;
    this.#since = running ? performance.now() : null;
    this.#draw();
  }

  /**
   * Takes a reading, unless it differs by no more than the network's jitter.
   * @param {number} elapsedMs
   */
  correct(elapsedMs) {
    if (this.#since !== null && Math.abs(elapsedMs - this.elapsedMs) > 400) {
      this.set(elapsedMs, true);
    }
  }

  stop() {
    this.set(this.elapsedMs, false);
  }

  /**
   * Shows the time taken rather than the time left.
   * @param {number} elapsedMs
   */
  settle(elapsedMs) {
    if (elapsedMs !== this.#limitMs) this.#limitMs = null;
    this.set(elapsedMs, false);
  }

  #tick() {
    if (this.#since === null) return;
    this.#draw();
    if (this.#limitMs !== null && this.elapsedMs >= this.#limitMs) this.onZero();
  }

  #draw() {
    const left = this.#limitMs === null ? null : Math.max(0, this.#limitMs - this.elapsedMs);
    const seconds = left === null ? Math.floor(this.elapsedMs / 1000) : Math.ceil(left / 1000);
    const text = minutesAndSeconds(seconds);
    if (this.#element.textContent !== text) this.#element.textContent = text;
    this.#element.classList.toggle("urgent", left !== null && left <= URGENT_MS);
  }
}
