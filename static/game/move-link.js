/** A link to the position on the board. */
import { notify } from "./notices.js";

/** @import { Table } from "./table.js" */

/**
 * Of a finished game, it keeps the view. Of one in play, it shows each reader what they may see.
 * @param {Table} table
 */
export function linkToMove({ turn, at, viewpoint }) {
  const link = new URL(location.href);
  for (const name of ["at", "view", "play", "until"]) link.searchParams.delete(name);
  if (at < turn.actionCount || !turn.result) link.searchParams.set("at", String(at));
  const view = viewpoint ?? turn.seat;
  if (turn.result && view !== null) link.searchParams.set("view", String(view));
  return link.href;
}

/** @param {Table} table */
export async function copyLinkToMove(table) {
  const link = linkToMove(table);
  try {
    await navigator.clipboard.writeText(link);
    notify(gettext("Copied a link to this move."));
  } catch {
    history.replaceState(null, "", link);
    notify(gettext("Copy the link from the address bar: it leads to this move."));
  }
}
