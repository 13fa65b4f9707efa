import { Cursor } from "../game/cursor.js";
import { setIfChanged, svg } from "../js/dom.js";
import { CELL, columnName } from "./geometry.js";
import { cellLabel } from "./words.js";

/** @import { Geometry } from "./geometry.js" */
/** @import { View } from "./view.js" */

/** The cells: what a pointer, a keyboard and a screen reader meet. One of them is a tab stop. */
export class Grid extends Cursor {
  /** @param {Geometry} geometry */
  constructor(geometry) {
    const { width } = geometry;
    const cells = Array.from({ length: width * width }, (_, cell) => {
      const { x, y } = geometry.centre(cell);
      const box = { x: x - CELL / 2, y: y - CELL / 2, width: CELL, height: CELL, rx: 4 };
      return svg("rect", { ...box, role: "gridcell", "data-cell": cell });
    });
    super(cells, geometry.middleOf(Math.floor(geometry.side ** 2 / 2)));
    this.geometry = geometry;
    const rows = Array.from({ length: width }, (_, row) =>
      svg("g", { role: "row" }, ...this.cells.slice(row * width, (row + 1) * width)),
    );
    this.element = svg(
      "g",
      { class: "cells", role: "grid", "aria-label": gettext("Board") },
      ...rows,
    );
  }

  /**
   * @param {View} view
   * @param {Set<number>} targets
   * @param {boolean} lit whether the targets stand out
   * @param {Map<number, number>} marks the cells of the latest actions, with their seats
   */
  draw(view, targets, lit, marks) {
    this.cells.forEach((element, cell) => {
      const [isTarget, isRecent] = [targets.has(cell), marks.has(cell)];
      const label = cellLabel(view, this.geometry, cell, { isTarget, isRecent });
      const classes = [isTarget && "target", isTarget && lit && "lit", isRecent && "last"];
      setIfChanged(element, "class", classes.filter(Boolean).join(" "));
      setIfChanged(element, "aria-label", label);
      if (isRecent) setIfChanged(element, "data-seat", String(marks.get(cell)));
    });
  }
}

/** @param {Geometry} geometry */
export function coordinates(geometry) {
  const edge = geometry.margin * 0.52;
  const labels = Array.from({ length: geometry.width }, (_, index) => [
    svg("text", { x: geometry.offset(index), y: edge }, columnName(index)),
    svg("text", { x: edge, y: geometry.offset(index) }, String(index + 1)),
  ]);
  const attributes = {
    class: "coordinates",
    "aria-hidden": "true",
    "font-size": geometry.margin * 0.48,
  };
  return svg("g", attributes, ...labels.flat());
}
