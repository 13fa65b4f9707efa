import { Geometry } from "./geometry.js";

/** @import { Livery, Point } from "../scene/types.js" */

const GUTTER = 0.36;
export const TILE_TOP = 0.14;
export const LID_TOP = 0.46;

/** Where cells and macros lie in the 3D view, and the colours of those who play there. */
export class Layout extends Geometry {
  /**
   * @param {number} width in cells
   * @param {Livery[]} liveries
   */
  constructor(width, liveries) {
    super(width);
    this.liveries = liveries;
    this.rim = 0.45 + width / 40;
    this.half = this.along(width - 1) + 0.5 + this.rim;
    /** Signs grow with the board, so that they can be read from as far off as it is seen. */
    this.signSize = 0.7 + width / 22;
  }

  /** @param {number} index of a row or a column */
  along(index) {
    const gutters = Math.floor(index / 3) - (this.side - 1) / 2;
    return index - (this.width - 1) / 2 + gutters * GUTTER;
  }

  /**
   * @param {number} cell
   * @returns {Point}
   */
  onCell(cell, height = TILE_TOP) {
    const [row, column] = this.rowAndColumn(cell);
    return [this.along(column), height, this.along(row)];
  }

  /** @param {number} macro */
  onMacro(macro, height = TILE_TOP) {
    return this.onCell(this.middleOf(macro), height);
  }
}
