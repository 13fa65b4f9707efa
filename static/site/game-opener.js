/** Takes an entrant to their game: once, in one tab, and never out of something unfinished. */
import { stored } from "../js/storage.js";

/** @typedef {{gameId: string, number: number, hasMoved: boolean, otherGameIds: string[]}} EventGame */

// One game of a match leads on to the next by itself, after a countdown shorter than this.
const LATER_GAME_WAIT_MS = 8000;
// A tab that is in sight says so at each poll, and the polls are closer together than this.
const IN_SIGHT_FOR_MS = 6000;
const CLAIMS_KEPT_MS = 30 * 86_400_000;
const TYPED_IN = "textarea, input:not([type=radio], [type=checkbox], [type=range])";

const lastInSight = stored("localStorage", "last-in-sight");
/** @type {Map<string, number>} */
const firstHeardOf = new Map();
/** @type {Set<HTMLInputElement>} */
const edited = new Set();

document.addEventListener("input", ({ target }) => {
  const field = /** @type {HTMLInputElement} */ (target);
  if (field.form && field.matches(TYPED_IN)) edited.add(field);
});

/** @param {string} gameId */
export const isHere = (gameId) => location.pathname === `/games/${gameId}`;

/** @param {EventGame[]} games those of their events that are on now */
export async function openIfFree(games) {
  if (!document.hidden) lastInSight.save(Date.now());
  for (const game of games) {
    if (!firstHeardOf.has(game.gameId)) firstHeardOf.set(game.gameId, Date.now());
    // Claiming the game that is open here keeps every other tab, and the next page, from it.
    if (isHere(game.gameId)) await claim(game.gameId);
    else if (mayOpen(game) && (await claim(game.gameId))) {
      return location.assign(`/games/${game.gameId}`);
    }
  }
}

/** @param {EventGame} game */
function mayOpen({ gameId, number, hasMoved, otherGameIds }) {
  const isBusy =
    otherGameIds.some(isHere) ||
    [...edited].some((field) => field.isConnected && field.value !== field.defaultValue);
  const isForAnotherTab = document.hidden && Date.now() - lastInSight.load() < IN_SIGHT_FOR_MS;
  const waitedMs = Date.now() - (firstHeardOf.get(gameId) ?? 0);
  const isTooSoon = number > 1 && waitedMs < LATER_GAME_WAIT_MS;
  return !(hasMoved || isBusy || isForAnotherTab || isTooSoon);
}

/**
 * True for the first tab of this browser to ask. Adding a key to IndexedDB is atomic across
 * tabs, and unlike a Web Lock it works on a classroom's server that has no HTTPS.
 * @param {string} gameId
 * @returns {Promise<boolean>}
 */
function claim(gameId) {
  return new Promise((resolve) => {
    const opening = indexedDB.open("gridlock-opened-games");
    opening.onupgradeneeded = () => opening.result.createObjectStore("claims");
    opening.onerror = () => resolve(false);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("claims", "readwrite");
      const claims = transaction.objectStore("claims");
      claims.add(Date.now(), gameId).onsuccess = () => forgetOld(claims);
      transaction.oncomplete = () => resolve(true);
      transaction.onabort = () => resolve(false);
      opening.result.close();
    };
  });
}

/** @param {IDBObjectStore} claims */
function forgetOld(claims) {
  const walk = claims.openCursor();
  walk.onsuccess = () => {
    if (walk.result && Date.now() - walk.result.value > CLAIMS_KEPT_MS) walk.result.delete();
    walk.result?.continue();
  };
}
