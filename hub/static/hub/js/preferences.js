import { post } from "./http.js";

/** A player's switches. They are stored on the server, so they follow the account. */
export class Preferences {
  #values;
  #url;

  /**
   * @param {Record<string, boolean | string>} values
   * @param {string} url
   */
  constructor(values, url) {
    this.#values = values;
    this.#url = url;
  }

  /**
   * @template {boolean | string} T
   * @param {string} key
   * @param {T} fallback
   * @returns {T}
   */
  get(key, fallback) {
    const value = this.#values[key];
    return typeof value === typeof fallback ? /** @type {T} */ (value) : fallback;
  }

  /**
   * @param {string} key
   * @param {boolean | string} value
   */
  set(key, value) {
    this.#values[key] = value;
    // If this is lost, the switch still holds for as long as the page is open.
    post(this.#url, { [key]: value }).catch(() => {});
  }
}
