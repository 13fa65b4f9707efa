/** The front page's live game. When it ends or goes quiet, another takes its place. */
import { required } from "../js/dom.js";
import { followCards, liveCardsIn } from "./live-cards.js";
import { poll } from "./polling.js";

const LOOK_EVERY_MS = 1000;
const SHOW_ENDING_MS = 4000;
const QUIET_MS = 30_000;
const NOTHING_LIVE_MS = 5000;

const stage = required("[data-featured]");
let moveOnAt = 0;
let stop = follow();

function follow() {
  const cards = liveCardsIn(stage);
  moveOnAt = Date.now() + (cards.length ? QUIET_MS : NOTHING_LIVE_MS);
  return followCards(cards, (turn) => {
    moveOnAt = Date.now() + (turn.result ? SHOW_ENDING_MS : QUIET_MS);
  });
}

poll(async () => {
  if (Date.now() < moveOnAt) return;
  moveOnAt = Date.now() + NOTHING_LIVE_MS;
  const response = await fetch(stage.dataset.featured ?? "");
  if (!response.ok) return;
  const card = required("a", new DOMParser().parseFromString(await response.text(), "text/html"));
  const shown = required("a", stage);
  if (card.getAttribute("href") === shown.getAttribute("href")) return;
  const hadFocus = shown === document.activeElement;
  stop();
  shown.replaceWith(card);
  if (hadFocus) card.focus();
  stop = follow();
}, LOOK_EVERY_MS);
