/** Passing text on. Plain HTTP has no clipboard API, so the text is always there to be selected. */

/** What each button showed before it was pressed. @type {WeakMap<HTMLElement, Node[]>} */
const labels = new WeakMap();

/**
 * Makes each `[data-copy]` button under `root` copy the field whose id it names.
 * @param {HTMLElement} root
 */
export function wireCopyButtons(root) {
  root.addEventListener("click", async (event) => {
    const { target } = event;
    const button = target instanceof Element && target.closest("[data-copy]");
    if (!(button instanceof HTMLElement)) return;
    event.stopPropagation();
    const field = /** @type {HTMLInputElement} */ (
      document.getElementById(button.dataset.copy ?? "")
    );
    if (button.dataset.share !== undefined && matchMedia("(pointer: coarse)").matches) {
      // A phone's own share sheet, where there is one. Cancelling it is not a failure.
      const shared = await navigator.share?.({ text: field.value }).then(
        () => true,
        (error) => error.name === "AbortError",
      );
      if (shared) return;
    }
    field.hidden = false;
    field.select();
    const copied = await navigator.clipboard?.writeText(field.value).then(
      () => true,
      () => false,
    );
    const label = labels.get(button) ?? [...button.childNodes];
    labels.set(button, label);
    button.textContent =
      copied || document.execCommand("copy") ? gettext("Copied") : gettext("Selected: copy it");
    setTimeout(() => button.replaceChildren(...label), 2500);
  });
}
