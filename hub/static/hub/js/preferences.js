/** A player's switches. They are stored on the server, so they follow the account. */

import { jsonById } from "./dom.js";
import { post } from "./http.js";

/** @typedef {Record<string, boolean | string>} Values */

/** @type {{values: Values | null, owner: string, inherits: boolean}} */
const { values: stored, owner, inherits } = jsonById("preferences");
/** Holds changes that the server does not have yet, such as a visitor's before their first Start. */
const VISITORS = "fireside.preferences";
/** Each account's are kept apart, so that nobody's choices are sent as somebody else's. */
const UNSENT = owner ? `${VISITORS}.${owner}` : VISITORS;

let hasPlayer = stored !== null;
let unsent = read(UNSENT);
if (inherits) {
  const unchosen = Object.entries(read(VISITORS)).filter(([key]) => stored?.[key] === undefined);
  keepUnsent({ ...Object.fromEntries(unchosen), ...unsent });
  write(VISITORS, {});
}
const values = { ...stored, ...unsent };
/** Requests go one at a time, or an older choice could overtake a newer one. */
let queue = Promise.resolve();

export const preferences = {
  /**
   * @template {boolean | string} T
   * @param {string} key
   * @param {T} fallback
   * @returns {T}
   */
  get(key, fallback) {
    const value = values[key];
    return typeof value === typeof fallback ? /** @type {T} */ (value) : fallback;
  },

  /**
   * @param {string} key
   * @param {boolean | string} value
   */
  set(key, value) {
    values[key] = value;
    applySkins();
    keepUnsent({ ...unsent, [key]: value });
    if (hasPlayer) preferences.send();
  },

  /** Call this once the visitor has become a player. */
  send() {
    hasPlayer = true;
    queue = queue.then(sendUnsent);
  },
};

applySkins();
if (hasPlayer) preferences.send();

/** A preference `<game>.skin` becomes `<html data-<game>-skin>`, for that game's CSS to match. */
function applySkins() {
  for (const [key, value] of Object.entries(values)) {
    const game = /^([a-z0-9-]+)\.skin$/.exec(key)?.[1];
    if (game) document.documentElement.setAttribute(`data-${game}-skin`, String(value));
  }
}

async function sendUnsent() {
  const sending = unsent;
  if (Object.keys(sending).length === 0) return;
  // Another tab may have signed in or out since this page was loaded.
  const url = `${document.body.dataset.preferencesUrl}?owner=${owner}`;
  const response = await post(url, sending).catch(() => {});
  const isSettled = response?.ok || response?.status === 400;
  if (isSettled && sending === unsent) keepUnsent({});
}

/** @param {Values} changes */
function keepUnsent(changes) {
  unsent = changes;
  write(UNSENT, changes);
}

/**
 * @param {string} key
 * @returns {Values}
 */
function read(key) {
  try {
    return { ...JSON.parse(localStorage.getItem(key) ?? "") };
  } catch {
    return {};
  }
}

/**
 * @param {string} key
 * @param {Values} changes
 */
function write(key, changes) {
  try {
    localStorage.setItem(key, JSON.stringify(changes));
  } catch {
    // Without storage a switch still holds for as long as the page is open.
  }
}
