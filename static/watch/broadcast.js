/** Stays with a game until it is over or stalls, and then goes wherever the server points. */
import { required } from "../js/dom.js";
import { fetchMarkup } from "../js/markup.js";
import { poll } from "../site/polling.js";
import { showCountdowns } from "../tournaments/countdowns.js";
import { LiveCards, swap } from "./live-cards.js";

const LOOK_EVERY_MS = 2500;
const STALLED_MS = 90_000;

const stage = required("[data-stage]");
const live = new LiveCards(stage);
/** As the server sent it, before any clock ticked. */
let sent = required(":scope > *", stage).cloneNode(true);

poll(async () => {
  const page = await fetchMarkup(location.pathname);
  const [card] = live.cards;
  // The table would give away an ending that the board has yet to reach.
  if (card?.hasEnded && !card.isSpent) return;
  for (const part of document.querySelectorAll("[data-part]")) {
    const next = required(`#${part.id}`, page);
    if (!part.isEqualNode(next)) part.replaceWith(next);
  }
  if (card && !card.isSpent && !card.isQuietFor(STALLED_MS)) return;
  const next = required("[data-stage] > *", page);
  if (next.isEqualNode(sent) || (card && next.dataset.liveGame === card.gameId)) return;
  sent = next.cloneNode(true);
  swap(required(":scope > *", stage), next);
  showCountdowns();
  live.look();
}, LOOK_EVERY_MS);
