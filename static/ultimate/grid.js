import { svg } from "../js/dom.js";
import { CELL, columnName } from "./geometry.js";
import { cellLabel } from "./words.js";

/** @import { Geometry } from "./geometry.js" */
/** @import { View } from "./view.js" */

/** @type {Record<string, number[]>} rows down and columns across */
const KEY_STEPS = {
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  PageUp: [-3, 0],
  PageDown: [3, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

/** The cells: what a pointer, a keyboard and a screen reader meet. One of them is a tab stop. */
export class Grid {
  /**
   * @param {Geometry} geometry
   * @param {object} listener
   * @param {(cell: number | null) => void} listener.onPoint the mouse or the focus is on a cell
   * @param {(cell: number) => void} listener.onPick
   * @param {(cell: number) => void} listener.onFocus
   */
  constructor(geometry, listener) {
    const { width } = geometry;
    this.geometry = geometry;
    this.cells = Array.from({ length: width * width }, (_, cell) => {
      const { x, y } = geometry.centre(cell);
      const box = { x: x - CELL / 2, y: y - CELL / 2, width: CELL, height: CELL, rx: 4 };
      return svg("rect", { ...box, role: "gridcell", "data-cell": cell });
    });
    const rows = Array.from({ length: width }, (_, row) =>
      svg("g", { role: "row" }, ...this.cells.slice(row * width, (row + 1) * width)),
    );
    this.element = svg(
      "g",
      { class: "cells", role: "grid", "aria-label": gettext("Board") },
      ...rows,
    );
    this.cursor = geometry.middleOf(Math.floor(geometry.side ** 2 / 2));
    this.cells[this.cursor].tabIndex = 0;
    this.listener = listener;
  }

  /** @param {HTMLElement} around not the SVG: one that listens for focus becomes a tab stop itself */
  listenOn(around) {
    const { listener } = this;
    around.addEventListener("pointermove", (event) => {
      if (event.pointerType !== "touch") listener.onPoint(cellOf(event));
    });
    around.addEventListener("pointerleave", () => listener.onPoint(null));
    // A click takes no focus, so that the arrow keys go on stepping through the game.
    around.addEventListener("mousedown", (event) => event.preventDefault());
    around.addEventListener("click", (event) => {
      const cell = cellOf(event);
      if (cell !== null) listener.onPick(cell);
    });
    around.addEventListener("focusin", () => {
      if (!this.cells[this.cursor].matches(":focus-visible")) return;
      listener.onFocus(this.cursor);
      listener.onPoint(this.cursor);
    });
    around.addEventListener("focusout", () => listener.onPoint(null));
    around.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (Object.hasOwn(KEY_STEPS, event.key))
        this.focus(this.geometry.shifted(this.cursor, KEY_STEPS[event.key]));
      else if (event.key !== "Enter" && event.key !== " ") return;
      else if (!event.repeat) listener.onPick(this.cursor);
      event.preventDefault();
    });
  }

  /** @param {number} [cell] */
  focus(cell = this.cursor) {
    const left = this.cells[this.cursor];
    this.cursor = cell;
    this.cells[cell].tabIndex = 0;
    this.cells[cell].focus({ preventScroll: true });
    if (left !== this.cells[cell]) left.removeAttribute("tabindex");
  }

  /**
   * @param {View} view
   * @param {Set<number>} targets
   * @param {boolean} lit whether the targets stand out
   */
  draw(view, targets, lit) {
    const last = new Set(view.lastMove?.cells);
    this.element.dataset.seat = String(view.lastMove?.seat ?? 0);
    this.cells.forEach((element, cell) => {
      const isTarget = targets.has(cell);
      const classes = [isTarget && "target", isTarget && lit && "lit", last.has(cell) && "last"];
      setIfChanged(element, "class", classes.filter(Boolean).join(" "));
      setIfChanged(element, "aria-label", cellLabel(view, this.geometry, cell, isTarget));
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

/** @param {Event} event */
function cellOf({ target }) {
  const cell = /** @type {Element} */ (target).getAttribute("data-cell");
  return cell === null ? null : Number(cell);
}

/**
 * @param {Element} element
 * @param {string} name
 * @param {string} value
 */
function setIfChanged(element, name, value) {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}
