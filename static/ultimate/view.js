/**
 * The engine's view of Ultimate. `engine/ultimate/shapes.py` says what each key means.
 * @typedef {object} View
 * @property {"specials" | "classic"} variant
 * @property {number} players
 * @property {number} width
 * @property {number} turn
 * @property {number | null} toMove
 * @property {(Piece | null)[]} cells
 * @property {(number | "closed" | null)[]} macros
 * @property {number[]} scores
 * @property {{seat: number, macros: number[]}[]} lines
 * @property {number[]} out
 * @property {{macro: number, movesRemaining: number} | null} relay
 * @property {{seat: number, macro: number} | null} pendingNuke
 * @property {Record<string, {macros: number[], turns: number}>} sentences
 * @property {Record<string, number>} deadZones
 * @property {Record<string, number>[]} uses
 * @property {Record<string, number>[]} paidUses
 * @property {Record<string, number>[]} cooldowns
 * @property {Record<string, string[]>} tiers
 * @property {{seats: number[], macros: number[], most: number, turns: number} | null} sentenceChoices
 * @property {{seat: number, type: string, cells: number[]} | null} lastMove
 * @property {number[]} [uncertain]
 */

/** @typedef {{seat?: number} & Partial<Record<Trait, boolean>>} Piece */
/** @typedef {typeof TRAITS[number]} Trait */

const TRAITS = /** @type {const} */ (["wall", "anchored", "suspect", "bait", "decoy"]);

/** @param {Piece} piece */
export function traitOf(piece) {
  return TRAITS.find((trait) => piece[trait]) ?? "marker";
}

/**
 * The same text for two cells exactly when they look alike.
 * @param {Piece | null} piece
 */
export function lookOf(piece) {
  return piece ? `${traitOf(piece)}${piece.seat ?? ""}` : "";
}

/** @type {Record<string, Piece>} */
const PUT_DOWN = {
  standard: {},
  placement: {},
  dictator: {},
  sandwich: {},
  mirror: {},
  anchor: { anchored: true },
  bait: { bait: true },
};

/**
 * The view with the piece in hand put on its cell: all that is shown until the server answers.
 * @param {View} view
 * @param {import("../game/types.js").Move} move
 * @returns {View | undefined}
 */
export function withPiecePutDown(view, { type, cell }) {
  const seat = view.toMove;
  if (seat === null || !PUT_DOWN[type] || view.cells[cell]) return undefined;
  const cells = view.cells.with(cell, { seat, ...PUT_DOWN[type] });
  return { ...view, cells, lastMove: { seat, type, cells: [cell] } };
}
