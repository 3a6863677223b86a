/**
 * Opens `#review` when its button is pressed, or at once if it has none. Most people never ask for
 * a review, so its script is fetched only then.
 * @param {(ms: number) => void} [seek] By default, it goes to that moment on the replay's page.
 */
export function offerReview(seek) {
  const frame = document.getElementById("review");
  const button = document.querySelector("[data-opens-review]");
  if (!frame) return;
  const open = async () => {
    try {
      const { showReview } = await import("./review.js");
      await showReview(frame, seek ?? ((ms) => location.assign(`${frame.dataset.replay}#t=${ms}`)));
    } catch (error) {
      // A browser may never try a module again once it has failed to fetch it.
      frame.textContent = gettext("The review could not be loaded. Reload the page.");
      if (navigator.onLine) throw error;
    }
  };
  if (!frame.hidden) open();
  const invitation = button?.textContent ?? "";
  button?.addEventListener("click", () => {
    frame.hidden = !frame.hidden;
    button.ariaExpanded = String(!frame.hidden);
    button.textContent = frame.hidden ? invitation : gettext("Hide review");
    if (!frame.hidden) open();
  });
}
