/** A move of Cat Laundry, as a review shows it: see `Advice` in `../review/types.js`. */
import { filled } from "../js/text.js";
import { cellName } from "./view.js";

/** @type {import("../review/types.js").Advice["sketch"]} */
export function sketch({ cell }) {
  if (cell === undefined) return { words: gettext("Pass") };
  const words = filled(gettext("cat %(cell)s"), { cell: cellName(cell) });
  return { words, on: `[data-cell="${cell}"]` };
}
