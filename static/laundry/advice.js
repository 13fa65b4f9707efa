/** A move of Cat Laundry, as a review shows it: see `Advice` in `../review/types.js`. */
import { filled } from "../game/parts.js";

/** @type {import("../review/types.js").Advice["sketch"]} */
export function sketch({ cell }) {
  if (cell === undefined) return { words: gettext("Pass") };
  return { words: filled(gettext("cat %(cell)s"), { cell }), on: `[data-cell="${cell}"]` };
}
