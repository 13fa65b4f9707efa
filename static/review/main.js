/** The tools of a finished game: its review, "Try from here" and "Copy this turn". */
import { notify, notifyOfFailure } from "../game/notices.js";
import { html, loadStyles, required } from "../js/dom.js";
import { filled } from "../js/text.js";
import { Review } from "./review.js";
import { offerTry } from "./try.js";

/** @import { Table } from "../game/table.js" */

const element = required("#review");
await loadStyles("review/review.css");

/** @type {Review | undefined} */
let review;

/**
 * @param {string} tool
 * @param {Table} table
 */
export function use(tool, table) {
  if (tool === "try") return offerTry(table, review?.slip ?? null);
  if (tool === "copy") return copyTurn(table, review?.slip?.number ?? Math.max(table.at, 1));
  review ??= new Review(table, element);
  return review.follow(tool === "review" ? "POST" : "GET");
}

/**
 * @param {Table} table
 * @param {number} number
 */
async function copyTurn(table, number) {
  const address = `/api/v1/games/${table.turn.gameId}/turn?number=${number}`;
  // Safari takes a promise of the text, and refuses text that comes after the click is over.
  const text = fetch(address).then((reply) => (reply.ok ? reply.text() : Promise.reject(reply)));
  try {
    const blob = text.then((turn) => new Blob([turn], { type: "text/plain" }));
    blob.catch(() => {});
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    notify(filled(gettext("Copied the turn that move %(number)s answered."), { number }));
  } catch {
    // A page that isn't on HTTPS has no clipboard.
    text.then(
      () => html("a", { href: address, download: `turn-${number}.json` }).click(),
      notifyOfFailure,
    );
  }
}
