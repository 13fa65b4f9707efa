import { notifyOfFailure } from "../game/notices.js";
import { html, required } from "../js/dom.js";
import { filled } from "../js/text.js";

/** @import { Table } from "../game/table.js" */
/** @import { Finding } from "./types.js" */

/**
 * Opens the form that plays on from the position on the board, or from just before a slip.
 * @param {Table} table
 * @param {Finding | null} slip the one that is being shown
 */
export async function offerTry(table, slip) {
  const { turn, seating } = table;
  // The last position is over, so it stands for the one before.
  const at = slip ? slip.number - 1 : Math.min(table.at, turn.actionCount - 1);
  const there = await table.archive.turnAt(at, table.viewpoint, turn).catch(() => null);
  if (!there) return notifyOfFailure();

  const dialog = /** @type {HTMLDialogElement} */ (required("#try"));
  const own = seating.players.find(({ seat }) => seating.isYou(seat))?.seat;
  const chosen = slip?.seat ?? own ?? there.toMove[0];
  const sides = seating.players.map(({ seat }) => {
    const name = seating.nameOf(seat);
    const words = there.toMove.includes(seat) ? filled(gettext("%(name)s to move"), { name }) : name;
    return html("option", { value: seat, selected: seat === chosen }, words);
  });
  required("[name=seat]", dialog).replaceChildren(...sides);
  required("[name=at]", dialog).setAttribute("value", String(at));
  required("p span", dialog).textContent = filled(
    gettext("Play on from just before move %(number)s."),
    { number: at + 1 },
  );
  required("[data-close]", dialog).onclick = () => dialog.close();
  if (!dialog.open) dialog.showModal();
}
