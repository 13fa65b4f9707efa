import { svg } from "../js/dom.js";
import { conditionShape, conditionsIn } from "./conditions.js";
import { CELL, MACRO } from "./geometry.js";
import { Layer } from "./layer.js";
import { cellsIn } from "./marks.js";
import { badge, pieceShape, seatShape, tile } from "./shapes.js";
import { lookOf } from "./view.js";

/** @import { GameEvent } from "../game/types.js" */
/** @import { Condition } from "./conditions.js" */
/** @import { Geometry } from "./geometry.js" */
/** @import { View } from "./view.js" */
/** @typedef {[key: string, make: () => SVGElement]} Drawing */

/** All that is drawn over the cells: the position, and above it the ghost of a move. */
export class Scenery {
  pieces = new Layer("pieces");
  #ghostPieces = new Layer("ghost-pieces");
  #seals = new Layer("seals");
  #lines = new Layer("lines");
  #conditions = new Layer("conditions");
  #marks = new Layer("recent");
  #ghosts = new Layer("ghosts");
  #pointers = new Layer("pointers");
  effects = svg("g", { class: "effects" });

  /** @param {Geometry} geometry */
  constructor(geometry) {
    this.geometry = geometry;
    const layers = [
      this.pieces,
      this.#ghostPieces,
      this.#seals,
      this.#lines,
      this.#conditions,
      this.#marks,
      this.#ghosts,
      this.#pointers,
    ];
    const attributes = { class: "scenery", "aria-hidden": "true" };
    this.element = svg("g", attributes, ...layers.map((layer) => layer.element), this.effects);
  }

  /**
   * @param {View} view
   * @returns {{pieces: SVGElement[], others: SVGElement[]}} what wasn't there before
   */
  draw(view) {
    const pieces = this.pieces.show(
      view.cells.flatMap((piece, cell) =>
        piece ? [this.#onCell(cell, lookOf(piece), () => [pieceShape(piece)])] : [],
      ),
    );
    const others = [
      ...this.#seals.show(this.#sealsIn(view)),
      ...this.#lines.show(this.#linesIn(view)),
      ...this.#conditions.show(this.#shapesOf(conditionsIn(view))),
    ];
    return { pieces, others };
  }

  /**
   * Above the seals, which would hide the very move that claimed a macro.
   * @param {Map<number, number>} marks seats, by cell
   * @param {GameEvent[]} actions each gets a ring, by which to find it on a large board
   */
  drawMarks(marks, actions) {
    const frames = [...marks].map(([cell, seat]) =>
      this.#onCell(cell, `frame${seat}`, () => [tile(CELL, { "data-seat": seat })]),
    );
    const rings = (this.geometry.isLarge ? actions : []).flatMap((action) =>
      cellsIn(action)
        .slice(0, 1)
        .map((cell) =>
          this.#onCell(cell, `ring${action.seat}`, () => [
            svg("circle", { r: 1.15 * CELL, "data-seat": action.seat }),
          ]),
        ),
    );
    this.#marks.show([...frames, ...rings]);
  }

  /**
   * Draws the ways in which `after` differs from the view.
   * @param {View} view
   * @param {View} after
   * @param {Condition[]} drafted
   */
  drawGhosts(view, after, drafted) {
    const changed = [...view.cells.keys()].filter(
      (cell) => lookOf(view.cells[cell]) !== lookOf(after.cells[cell]),
    );
    this.#ghostPieces.show(
      changed.map((cell) => {
        const piece = after.cells[cell];
        const make = () =>
          piece
            ? [tile(CELL, { class: "arrives" }), pieceShape(piece)]
            : [tile(CELL, { class: "leaves" })];
        return this.#onCell(cell, lookOf(piece), make);
      }),
    );
    const drawn = [this.#seals, this.#lines, this.#conditions];
    const ghosts = [
      ...this.#sealsIn(after),
      ...this.#linesIn(after),
      ...this.#shapesOf(conditionsIn(after)),
    ];
    this.#ghosts.show([
      ...ghosts.filter(([key]) => !drawn.some((layer) => layer.drawn.has(key))),
      ...this.#shapesOf(drafted),
      ...(after.uncertain ?? []).map((cell) =>
        this.#onCell(cell, "uncertain", () => [badge("unknown", 0, 0, 11)]),
      ),
    ]);
  }

  /**
   * @param {number | null} chosen the cell that a half-made move is about
   * @param {Map<number, string>} arrows directions, by the cell that stands for each
   */
  drawPointers(chosen, arrows) {
    const drawings = [...arrows].map(([cell, direction]) =>
      this.#onCell(cell, direction, () => [badge(direction, 0, 0, 8)]),
    );
    if (chosen !== null)
      drawings.push(this.#onCell(chosen, "chosen", () => [tile(CELL, { class: "chosen" })]));
    this.#pointers.show(drawings);
  }

  /**
   * @param {number} cell
   * @param {string} look
   * @param {() => SVGElement[]} parts
   * @returns {Drawing}
   */
  #onCell(cell, look, parts) {
    return [
      `${cell}:${look}`,
      () => svg("g", { transform: this.geometry.at(cell), "data-on": cell }, ...parts()),
    ];
  }

  /** @param {View} view */
  #sealsIn(view) {
    return view.macros.flatMap((standing, macro) => {
      if (standing === null) return [];
      const parts = () => [
        standing === "closed"
          ? svg("g", { class: "seal closed" }, tile(MACRO), svg("path", { d: "M-20 0h40" }))
          : svg(
              "g",
              { class: "seal", "data-seat": standing },
              tile(MACRO),
              seatShape(standing, 3.2),
            ),
      ];
      return [this.#onCell(this.geometry.middleOf(macro), `seal${standing}`, parts)];
    });
  }

  /**
   * @param {View} view
   * @returns {Drawing[]}
   */
  #linesIn(view) {
    return view.lines.map(({ seat, macros }) => {
      const ends = macros.map((macro) => this.geometry.centre(this.geometry.middleOf(macro)));
      const d = `M${ends.map(({ x, y }) => `${x} ${y}`).join("L")}`;
      return [`line${seat}:${macros}`, () => svg("path", { class: "line", "data-seat": seat, d })];
    });
  }

  /**
   * @param {Condition[]} conditions
   * @returns {Drawing[]}
   */
  #shapesOf(conditions) {
    return conditions.flatMap((condition) =>
      condition.macros.map((macro) => {
        const key = `${condition.kind}${condition.seat}:${macro}`;
        return /** @type {Drawing} */ ([
          key,
          () => conditionShape(condition, macro, this.geometry),
        ]);
      }),
    );
  }
}
