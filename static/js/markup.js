/** Parts of a page, fresh from the server. Their pictures load only once they are put in. */

const TIMEOUT_MS = 15_000;

/** @param {Response} response */
export async function markupIn(response) {
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

/**
 * Throws unless the server answers with some.
 * @param {string} address
 * @param {RequestInit} [options]
 */
export async function fetchMarkup(address, options) {
  const response = await fetch(address, { signal: AbortSignal.timeout(TIMEOUT_MS), ...options });
  if (response.status !== 200) throw new Error(`${address} answered ${response.status}`);
  return markupIn(response);
}
