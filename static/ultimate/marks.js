/** Where the latest actions happened. Events hold only what the seat in view may know. */

/** @import { GameEvent, Scene } from "../game/types.js" */
/** @import { View } from "./view.js" */

/**
 * @param {GameEvent} event
 * @returns {number[]} the cells that it chose, filled, flipped or emptied
 */
export function cellsIn({ cell = [], cells = [], moved = [] }) {
  return [cell, ...cells, ...moved.map((/** @type {number[]} */ [, to]) => to)].flat();
}

/**
 * @param {Scene<View>} scene
 * @returns {Map<number, number>} each marked cell, and the seat that it concerns
 */
export function marksIn({ turn, recent = [] }) {
  const { lastMove } = turn.board;
  const marks = new Map();
  for (const event of [...(lastMove ? [lastMove] : []), ...recent.flat()]) {
    for (const cell of cellsIn(event)) marks.set(cell, event.seat);
  }
  return marks;
}
