/** @import { Send } from "./news.js" */

/**
 * Has a form send a request over the socket. Being a form, it can ask first by `data-confirm`.
 * @param {HTMLElement} form
 * @param {Send} send
 * @param {() => Parameters<Send>[0]} request
 */
export function sendOnSubmit(form, send, request) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send(request());
  });
}
