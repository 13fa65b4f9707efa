/** Passes the challenge on, and reloads when it changes: the server knows where to go next. */
import { api } from "../js/api.js";
import { required } from "../js/dom.js";
import "./copy.js";
import { poll } from "./polling.js";

/** @typedef {{playerId: string, accepted: boolean, away: boolean} | null} Place */

const EVERY_MS = 1500;
const EVERY_MS_OVER_DAYS = 5000;

/** @param {Place} place as matches/pages/challenge.py words it */
function seating(place) {
  if (!place) return "open";
  return `${place.playerId}:${place.away ? "away" : place.accepted ? "ready" : "invited"}`;
}

/** @param {HTMLElement} card */
function watch(card) {
  const isSlow = "slow" in card.dataset;

  async function look() {
    /** @type {{status: string, players: Place[]}} */
    const now = await api("GET", `/challenges/${card.dataset.challenge}`);
    if (now.status === "open" && now.players.map(seating).join(" ") === card.dataset.seating) return;
    // Opening the game would say that its player is there, and start a clock that nobody sees.
    if (document.hidden && !("startsUnseen" in card.dataset)) {
      if (now.status === "started") document.title = gettext("Your game is ready");
      return;
    }
    location.reload();
    await new Promise(() => {}); // Another look would start the reload over.
  }
  // A tab in the background keeps its player's seat at a live table.
  poll(look, isSlow ? EVERY_MS_OVER_DAYS : EVERY_MS, { whileHidden: !isSlow });
}

/** @param {HTMLElement} button */
function offerShareSheet(button) {
  const url = /** @type {HTMLInputElement} */ (required("#link")).value;
  const copy = required("[data-copy]");
  button.hidden = false;
  copy.classList.remove("primary");
  button.addEventListener("click", async () => {
    try {
      await navigator.share({ text: button.dataset.share, url });
    } catch (error) {
      // An AbortError only means that they closed the sheet.
      if (!(error instanceof DOMException && error.name === "AbortError")) copy.click();
    }
  });
}

/**
 * The page reloads as each friend joins, while the next may be about to scan the code.
 * @param {HTMLDetailsElement} code
 */
function keepShown(code) {
  code.open = history.state?.showsCode ?? false;
  code.addEventListener("toggle", () => history.replaceState({ showsCode: code.open }, ""));
}

const card = document.querySelector("[data-challenge]");
if (card instanceof HTMLElement) watch(card);
const share = document.querySelector("[data-share]");
if (share instanceof HTMLElement && "share" in navigator) offerShareSheet(share);
const code = document.querySelector("#qr");
if (code instanceof HTMLDetailsElement) keepShown(code);
