import { html, refill, svg } from "../js/dom.js";
import { Effects } from "./effects.js";
import { Pieces } from "./pieces.js";
import { Squares } from "./squares.js";
import { trails } from "./trails.js";
import { Facing, SIDE } from "./view.js";

/** @import { Scene } from "../game/types.js" */
/** @import { Marks } from "./squares.js" */
/** @import { View } from "./view.js" */

/** The board as anyone sees it, layer on layer. */
export class Field {
  squares = new Squares();
  pieces = new Pieces();
  facing = new Facing(false);
  /** Whether the reader has asked to see it from the other side. */
  flipped = false;
  #trails = svg("svg", {
    class: "layer trails",
    viewBox: `0 0 ${SIDE} ${SIDE}`,
    "aria-hidden": "true",
  });
  #effects = html("div", { class: "layer", "aria-hidden": "true" });
  element = html(
    "div",
    { class: "board-frame tactics" },
    this.squares.element,
    this.#trails,
    this.pieces.element,
    this.#effects,
  );

  /**
   * @param {View} view
   * @param {Marks} marks
   */
  draw(view, marks) {
    const facing = (this.facing = new Facing((view.seat === 1) !== this.flipped));
    this.squares.draw(view, facing, marks);
    this.pieces.draw(view, facing, marks.foreseen);
    refill(this.#trails, [view.lastActions, facing], () => trails(view, facing));
  }

  /**
   * @param {Scene<View>} scene one that has just been drawn
   * @param {Pieces["shown"]} before
   */
  animate({ events }, before) {
    const effects = new Effects(this.#effects, this.pieces, before, this.facing);
    return events.length ? effects.play(events) : effects.slide();
  }
}
