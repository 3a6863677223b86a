/**
 * @param {string} url
 * @param {object} [data] Sent as JSON, unless it is a form's.
 * @returns {Promise<Response>}
 */
export function post(url, data = {}) {
  // Signing in from another tab changes the token, so the cookie is fresher than the page.
  const cookie = /(?:^|; )csrftoken=([^;]+)/.exec(document.cookie)?.[1];
  const isForm = data instanceof FormData;
  return fetch(url, {
    method: "POST",
    headers: {
      ...(isForm ? {} : { "Content-Type": "application/json" }),
      "X-CSRFToken": cookie ?? document.body.dataset.csrfToken ?? "",
    },
    body: isForm ? data : JSON.stringify(data),
    keepalive: true,
  });
}

/**
 * Fills `target` with a fragment that the server has rendered.
 * @param {HTMLElement} target
 * @param {string} url
 * @returns {Promise<"filled" | "refused" | "unreachable">}
 */
export async function fill(target, url) {
  try {
    const response = await fetch(url);
    if (response.redirected) return "refused"; // To the sign-in page.
    if (response.ok) target.innerHTML = await response.text();
    if (response.ok) return "filled";
    return response.status < 500 ? "refused" : "unreachable";
  } catch {
    return "unreachable";
  }
}
