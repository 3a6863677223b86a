/**
 * Sends the result card's report without leaving the board. What was typed stays if that fails.
 * @param {HTMLElement} card
 */
export function wireReport(card) {
  const form = card.querySelector("[data-report]");
  const answer = card.querySelector("[data-report-answer]");
  if (!(form instanceof HTMLFormElement) || !answer) return;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    try {
      const response = await fetch(form.action, { method: "POST", body: new FormData(form) });
      const { thanks, error } = await response.json();
      answer.textContent = thanks ?? error;
      form.hidden = response.ok;
      if (response.ok) card.querySelector("summary")?.focus();
    } catch {
      answer.textContent = gettext("The server did not answer. Try again");
    }
  });
}
