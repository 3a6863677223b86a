/** Waits for a Daily. Reloading only once it is there leaves a screen reader undisturbed. */

const RETRY_MS = 5000;

setInterval(async () => {
  const response = await fetch("?waiting", { method: "HEAD" }).catch(() => null);
  if (response?.status === 200) location.reload();
}, RETRY_MS);
