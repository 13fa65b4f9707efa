/** The wall. A game keeps its place until it is over or deserted, and then a new one takes it. */
import { all, required } from "../js/dom.js";
import { fetchMarkup } from "../js/markup.js";
import { poll } from "../site/polling.js";
import { LiveCards, swap } from "./live-cards.js";

const LOOK_EVERY_MS = 4000;
const DESERTED_MS = 120_000;

const wall = required("[data-wall]");
const live = new LiveCards(wall);

poll(async () => {
  const isFull = live.cards.length >= Number(wall.dataset.room);
  if (isFull && !live.cards.some(mayGo)) return;
  const listed = all("[data-live-game]", await fetchMarkup(wall.dataset.wall ?? ""));
  const listedIds = listed.map((element) => element.dataset.liveGame);
  const leaving = live.cards.filter((card) => mayGo(card) && !listedIds.includes(card.gameId));
  const coming = listed.filter(
    (element) => !live.cards.some((card) => card.gameId === element.dataset.liveGame),
  );
  for (const element of coming) {
    const gone = leaving.shift();
    if (gone) swap(gone.element, element);
    else if (wall.childElementCount < Number(wall.dataset.room)) wall.append(element);
  }
  if (coming.some((element) => wall.contains(element))) live.look();
  required("[data-nothing-live]").hidden = live.cards.length > 0;
}, LOOK_EVERY_MS);

/** @param {import("./live-cards.js").LiveCard} card */
function mayGo(card) {
  return card.isSpent || card.isQuietFor(DESERTED_MS);
}
