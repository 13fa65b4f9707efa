import { showSignedOut } from "./signed-out.js";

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
    headers: {
      "Accept-Language": document.documentElement.lang,
      "Content-Type": "application/json",
      "X-CSRFToken": csrfToken(),
    },
    body: body && JSON.stringify(body),
    cache: "no-store",
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  const answer = response.status === 204 ? null : await response.json();
  if (response.status === 401) throw signedOut();
  if (!response.ok) throw new Refusal(response.status, answer);
  return answer;
}

/** Says so on the page, and gives a refusal in a person's words: the API's are for programs. */
export function signedOut() {
  showSignedOut();
  const error = { code: "unauthenticated", message: gettext("You are signed out.") };
  return new Refusal(401, { error });
}

/** From the cookie, which stays right when another tab signs in. */
export function csrfToken() {
  return document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";
}
