import { html, refill, withVariables } from "../js/dom.js";
import { token } from "./shapes.js";
import { changesBetween, keyOf, piecesIn } from "./view.js";

/** @import { Facing, Piece, View } from "./view.js" */

/** The pieces, each of which keeps its element from square to square, and a preview's ghosts. */
export class Pieces {
  /** @type {Map<string, HTMLElement>} */
  elements = new Map();
  /** @type {Map<string, Piece>} */
  shown = new Map();
  #ghosts = html("div", { class: "ghosts" });
  element = html("div", { class: "layer pieces", "aria-hidden": "true" }, this.#ghosts);

  /**
   * @param {View} view
   * @param {Facing} facing
   * @param {View | null} foreseen
   */
  draw(view, facing, foreseen) {
    const changes = foreseen ? changesBetween(view, foreseen) : [];
    this.shown = new Map(piecesIn(view).map((piece) => [keyOf(piece), piece]));
    for (const [key, element] of this.elements) {
      if (this.shown.has(key)) continue;
      element.remove();
      this.elements.delete(key);
    }
    for (const [key, piece] of this.shown) {
      const element = this.elements.get(key) ?? this.#add(piece);
      const change = changes.find(({ was }) => keyOf(was) === key);
      const struck = change?.now?.pos === piece.pos ? change.now : null;
      const { hp, shield } = struck ?? piece;
      refill(element, [hp, shield], () => [token(struck ?? piece)]);
      withVariables(element, facing.placeOf(piece.pos));
      const hasActed = piece.seat === view.seat && view.acted?.includes(piece.id);
      element.classList.toggle("acted", Boolean(hasActed));
      element.classList.toggle("doomed", Boolean(change && !change.now));
    }
    const moved = changes.flatMap(({ was, now }) => (now && now.pos !== was.pos ? now : []));
    refill(this.#ghosts, [moved, facing], () => moved.map((piece) => standIn(piece, facing)));
  }

  /** @param {Piece} piece */
  #add(piece) {
    const element = html("div", { class: "piece", "data-seat": piece.seat, "data-id": piece.id });
    this.elements.set(keyOf(piece), element);
    this.#ghosts.before(element);
    return element;
  }
}

/**
 * A piece that is not on the board: one that would be, or has just been.
 * @param {Piece} piece
 * @param {Facing} facing
 */
export function standIn(piece, facing) {
  const element = html("div", { class: "piece", "data-seat": piece.seat }, token(piece));
  return withVariables(element, facing.placeOf(piece.pos));
}
