/** The front page's live game. When it ends or goes quiet, another takes its place. */
import { required } from "../js/dom.js";
import { fetchMarkup } from "../js/markup.js";
import { poll } from "../site/polling.js";
import { LiveCards, swap } from "./live-cards.js";

const LOOK_EVERY_MS = 1000;
const ASK_EVERY_MS = 5000;
const QUIET_MS = 30_000;

const stage = required("[data-featured]");
const live = new LiveCards(stage);
let askedAt = Date.now();

poll(async () => {
  const [card] = live.cards;
  if (card && !card.isSpent && !card.isQuietFor(QUIET_MS)) return;
  if (Date.now() - askedAt < ASK_EVERY_MS) return;
  askedAt = Date.now();
  const next = required("a", await fetchMarkup(stage.dataset.featured ?? ""));
  const shown = required("a", stage);
  if (next.getAttribute("href") === shown.getAttribute("href")) return;
  swap(shown, next);
  live.look();
}, LOOK_EVERY_MS);
