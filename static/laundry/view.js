/**
 * The engine's view: see `engine/laundry/view.py`.
 * @typedef {object} View
 * @property {number} turn
 * @property {number} turnLimit
 * @property {number | null} toMove
 * @property {(number | null)[]} cells null only in a preview
 * @property {number[]} scores
 * @property {number} target
 * @property {boolean} finalPhase
 * @property {boolean} [finalPhaseAnnouncing]
 * @property {number | null} spinCycleAt
 * @property {{name: string, points: number, shapes: number[][]}[]} figures
 * @property {number} scorelessTurnsLeft
 * @property {{seat: number, cell: number, touched: number[]} | null} lastMove
 * @property {Figure[]} lastFigures
 * @property {{reason: string, winner: number | null} | null} ending
 */

/** @typedef {{name: string, cells: number[], points: number}} Figure */

export const SIDE = 4;

/** @param {number} cell */
export const placeOf = (cell) => ({ row: Math.floor(cell / SIDE), column: cell % SIDE });

/**
 * The cats as the last move left them, before its figures were recycled.
 * @param {View} view
 */
export function catsBeforeRecycling({ cells, lastFigures, lastMove }) {
  const inFigures = lastFigures.flatMap((figure) => figure.cells);
  return cells.map((seat, cell) => (lastMove && inFigures.includes(cell) ? lastMove.seat : seat));
}
