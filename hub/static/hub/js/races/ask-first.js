const PATIENCE_MS = 4000;

/**
 * Makes a button ask before it acts. A dialog would freeze the page, and the race would not wait.
 * @param {HTMLElement} button
 * @param {string} question
 * @param {() => void} action
 */
export function askFirst(button, question, action) {
  const label = [...button.childNodes];
  let timer = 0;
  function reset() {
    clearTimeout(timer);
    timer = 0;
    button.replaceChildren(...label);
  }
  button.addEventListener("click", () => {
    if (timer) {
      reset();
      action();
    } else {
      button.textContent = question;
      timer = setTimeout(reset, PATIENCE_MS);
    }
  });
}
