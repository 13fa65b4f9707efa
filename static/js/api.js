/** The server said no, with a stable code and a sentence. A refused action carries the turn. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {{error: {code: string, message: string}, turn?: any}} body
   */
  constructor(status, body) {
    super(body.error.message);
    this.status = status;
    this.code = body.error.code;
    this.turn = body.turn;
  }
}

const TIMEOUT_MS = 10_000;

/**
 * Calls the API as whoever has this page open. Anything but a Refusal means no answer came.
 * @param {"GET" | "POST" | "DELETE"} method
 * @param {string} path under /api/v1
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function api(method, path, body) {
  const response = await fetch(`/api/v1${path}`, {
    method,
    headers: { "Content-Type": "application/json", "X-CSRFToken": csrfToken() },
    body: body && JSON.stringify(body),
    cache: "no-store",
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  const answer = response.status === 204 ? null : await response.json();
  if (!response.ok) throw new Refusal(response.status, answer);
  return answer;
}

/** From the cookie, which stays right when another tab signs in. */
function csrfToken() {
  return document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";
}
