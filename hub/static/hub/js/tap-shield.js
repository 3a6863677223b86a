/**
 * Makes a double tap act once. After a control is pressed, a transparent disc covers the spot for
 * a moment and takes the second tap, whatever has come to lie there, even on the next page.
 * A second Enter or Space is swallowed likewise, wherever the focus has gone.
 */

const DOUBLE_TAP_MS = 500;
const ACTS_ONCE = ".button, a[href], summary, form button, .switch, [type=checkbox]";
/** Every tap on these counts, so they are covered only if the first tap replaces them. */
const REPEATS = "[data-repeats], [role=grid]";
const TAKES_TEXT = "input:not([type=checkbox], [type=submit]), textarea, select";
const LAST_TAP = "fireside.tap";

/** @typedef {{x: number, y: number}} Point */

const shield = document.createElement("div");
shield.className = "tap-shield";
// Keeps the focus where it is, and makes no click of a touch that outlasts the shield.
for (const type of ["mousedown", "touchend"]) {
  shield.addEventListener(type, (event) => event.cancelable && event.preventDefault());
}

let timer = 0;
/** @type {MutationObserver | null} */
let observer = null;

/**
 * Covers a point from when `isDue` first holds until `ms` from now.
 * @param {Point} point
 * @param {number} ms
 * @param {() => boolean} isDue
 */
function cover({ x, y }, ms, isDue = () => true) {
  uncover();
  shield.style.left = `${x}px`;
  shield.style.top = `${y}px`;
  function place() {
    if (!shield.isConnected && !isDue()) return;
    // Whatever is outside a modal dialog takes no taps.
    const parent = document.querySelector("dialog:modal") ?? document.documentElement;
    if (shield.parentNode !== parent) parent.append(shield);
  }
  place();
  observer = new MutationObserver(place);
  observer.observe(document, { subtree: true, childList: true, attributes: true });
  timer = setTimeout(uncover, ms);
}

function uncover() {
  clearTimeout(timer);
  observer?.disconnect();
  shield.remove();
}

/** @param {PointerEvent} event */
function watchForReplacement({ target, clientX: x, clientY: y }) {
  const control = target instanceof Element && target.closest(REPEATS);
  if (!control) return;
  const isInPlace = () => document.elementFromPoint(x, y)?.closest(REPEATS) === control;
  // A drag may end beyond the board's edge.
  if (isInPlace()) cover({ x, y }, DOUBLE_TAP_MS, () => !isInPlace());
}

/** @param {MouseEvent} event */
function coverControl({ target, detail, clientX: x, clientY: y }) {
  const isByPointer = detail > 0;
  if (!isByPointer || !(target instanceof Element)) return;
  if (!target.closest(ACTS_ONCE) || target.closest(REPEATS)) return;
  cover({ x, y }, DOUBLE_TAP_MS);
  try {
    sessionStorage.setItem(LAST_TAP, JSON.stringify({ x, y, at: Date.now() }));
  } catch {
    // Without storage, only this page is covered.
  }
}

function coverTapFromLastPage() {
  try {
    const { at, ...point } = JSON.parse(sessionStorage.getItem(LAST_TAP) ?? "");
    const age = Date.now() - at;
    if (age >= 0 && age < DOUBLE_TAP_MS) cover(point, DOUBLE_TAP_MS - age);
  } catch {
    // There was none.
  }
}

/**
 * The last press of a control by key. Any other key shows that the player has moved on.
 * @type {{control: Element, at: number} | null}
 */
let keyPress = null;
let isSwallowingKey = false;

/** @param {EventTarget | null} target */
function noteKeyPress(target) {
  const control = target instanceof Element && target.closest(`${ACTS_ONCE}, [data-repeats]`);
  keyPress = control ? { control, at: Date.now() } : null;
}

/** @param {KeyboardEvent} event */
function isSecondPress({ key, repeat, target }) {
  if (!keyPress || (key !== "Enter" && key !== " ") || !(target instanceof Element)) return false;
  if (target.matches(TAKES_TEXT) || target.closest(REPEATS) === keyPress.control) return false;
  return repeat || Date.now() - keyPress.at < DOUBLE_TAP_MS;
}

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  isSwallowingKey = isSecondPress(event);
  if (!isSwallowingKey) return noteKeyPress(event.key === "Enter" ? event.target : null);
  event.preventDefault();
  event.stopImmediatePropagation();
}

/**
 * Space presses a control as it is released. On a link it only scrolls.
 * @param {KeyboardEvent} event
 */
function onKeyUp(event) {
  if (event.key !== " " || event.target instanceof HTMLAnchorElement) return;
  if (isSwallowingKey) event.preventDefault();
  else noteKeyPress(event.target);
}

addEventListener("keydown", onKeyDown, { capture: true });
addEventListener("keyup", onKeyUp, { capture: true });
addEventListener("pointerup", watchForReplacement, { capture: true });
addEventListener("click", coverControl, { capture: true });
coverTapFromLastPage();

export {};
