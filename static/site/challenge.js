/** Copies the challenge's link, and reloads when it changes: the server knows where to go next. */
import { api } from "../js/api.js";
import "./copy.js";
import { poll } from "./polling.js";

const EVERY_MS = 1500;

/** @param {HTMLElement} card */
function watch(card) {
  async function look() {
    /** @type {{status: string, players: ({accepted: boolean} | null)[]}} */
    const now = await api("GET", `/challenges/${card.dataset.challenge}`);
    const accepted = now.players.filter((player) => player?.accepted).length;
    if (now.status === "open" && accepted === Number(card.dataset.accepted)) return;
    location.reload();
    await new Promise(() => {}); // Another look would start the reload over.
  }
  // The sender is off in another tab, sending the link, and the first turn's clock won't wait.
  poll(look, EVERY_MS, { whileHidden: true });
}

const card = document.querySelector("[data-challenge]");
if (card instanceof HTMLElement) watch(card);
