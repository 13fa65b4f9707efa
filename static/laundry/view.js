/**
 * The engine's view: see `engine/laundry/shapes.py`.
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
 * @property {number} [newLoadIn] from version 2
 * @property {number | null} [barred] from version 2
 * @property {{seat: number, cell: number, touched: number[]} | null} lastMove
 * @property {Figure[]} lastFigures
 * @property {{reason: string, winner: number | null} | null} ending
 */

/** @typedef {{name: string, cells: number[], points: number}} Figure */

export const SIDE = 4;

/** @param {number} cell */
export const placeOf = (cell) => ({ row: Math.floor(cell / SIDE), column: cell % SIDE });

/** @param {number} cell is named by its column and row, from A1 at the top left */
export const cellName = (cell) => `${"ABCD"[cell % SIDE]}${placeOf(cell).row + 1}`;

/**
 * The cats as a move's wave leaves them, before chance recycles any or brings a new load.
 * @param {View["cells"]} before
 * @param {View["lastMove"]} move
 */
export function catsAfterWave(before, move) {
  if (!move) return before;
  return before.map((seat, cell) =>
    cell === move.cell ? 1 - move.seat : move.touched.includes(cell) ? move.seat : seat,
  );
}

/** @param {import("../game/types.js").GameEvent[]} events */
export const bringsNewLoad = (events) => events.some(({ type }) => type === "new_load");
