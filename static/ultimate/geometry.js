export const CELL = 36;
const PITCH = CELL + 2;

export const MACRO = 2 * PITCH + CELL;

/** @type {Record<string, [down: number, across: number]>} */
export const STEPS = { left: [0, -1], up: [-1, 0], down: [1, 0], right: [0, 1] };

/** Where cells and macros lie in the drawing, and what they are called. */
export class Geometry {
  /** @param {number} width in cells */
  constructor(width) {
    this.width = width;
    this.side = width / 3;
    this.isLarge = this.side > 3;
    this.gutter = 4 + this.side;
    this.margin = 8 + width * 0.9;
    this.extent = this.offset(width - 1) + CELL / 2 + this.margin / 2;
  }

  /** @param {number} index of a row or a column, whose middle this gives */
  offset(index) {
    return this.margin + CELL / 2 + index * PITCH + Math.floor(index / 3) * this.gutter;
  }

  /** @param {number} cell */
  rowAndColumn(cell) {
    return [Math.floor(cell / this.width), cell % this.width];
  }

  /** @param {number} cell */
  centre(cell) {
    const [row, column] = this.rowAndColumn(cell);
    return { x: this.offset(column), y: this.offset(row) };
  }

  /** @param {number} cell as an SVG transform */
  at(cell) {
    const { x, y } = this.centre(cell);
    return `translate(${x} ${y})`;
  }

  /** @param {number} cell */
  macroOf(cell) {
    const [row, column] = this.rowAndColumn(cell);
    return Math.floor(row / 3) * this.side + Math.floor(column / 3);
  }

  /** @param {number} macro */
  middleOf(macro) {
    return (3 * Math.floor(macro / this.side) + 1) * this.width + 3 * (macro % this.side) + 1;
  }

  /** @param {number} macro */
  cellsOf(macro) {
    const middle = this.middleOf(macro);
    return [-1, 0, 1].flatMap((down) =>
      [-1, 0, 1].map((across) => middle + down * this.width + across),
    );
  }

  /**
   * Stops at the edge.
   * @param {number} cell
   * @param {number[]} step rows down and columns across
   */
  shifted(cell, step) {
    const [row, column] = this.rowAndColumn(cell).map((index, axis) =>
      Math.max(0, Math.min(this.width - 1, index + step[axis])),
    );
    return row * this.width + column;
  }

  /** @param {number} cell */
  cellName(cell) {
    const [row, column] = this.rowAndColumn(cell);
    return `${columnName(column)}${row + 1}`;
  }

  /** @param {number} macro named, as in the engine's sentences, by its middle cell */
  macroName(macro) {
    return this.cellName(this.middleOf(macro));
  }
}

/**
 * @param {number} column
 * @returns {string}
 */
export function columnName(column) {
  const letter = String.fromCharCode(65 + (column % 26));
  return column < 26 ? letter : columnName(Math.floor(column / 26) - 1) + letter;
}
