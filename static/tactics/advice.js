/** A move of Tactics, as a review shows it: see `Advice` in `../review/types.js`. */
import { filled } from "../js/text.js";
import { ORDERS, pieceName } from "./words.js";

/** @import { Sketch } from "../review/types.js" */
/** @import { View } from "./view.js" */

export const BAD_LUCK = {
  mine: gettext("A hidden mine lay in the way."),
  phantom: gettext("The unseen phantom stood in the way."),
};

/**
 * @param {import("../game/types.js").Move} move
 * @param {View} view
 * @returns {Sketch}
 */
export function sketch({ action, position, piece, to }, view) {
  const square = (/** @type {string | undefined} */ name) => name && `[data-square="${name}"]`;
  const squareOf = (/** @type {string} */ id) => view.yourPieces?.find((each) => each.id === id)?.pos;
  if (piece) {
    const values = { piece: pieceName(piece), square: to };
    const words = filled(gettext("%(piece)s to %(square)s"), values);
    return { words, from: square(squareOf(piece)), on: square(to) };
  }
  const { name } = ORDERS[action];
  if (!position) return { words: name, on: square(action === "lockdown" ? squareOf("anchor") : "") };
  const words = filled(gettext("%(name)s on %(cell)s"), { name, cell: position });
  return { words, on: square(position) };
}
