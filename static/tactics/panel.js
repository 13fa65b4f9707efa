import { button } from "../game/parts.js";
import { html, refill, setText } from "../js/dom.js";
import { icon } from "./shapes.js";
import { key, scoring, sideCard, turnLine } from "./standing.js";

/** @import { Host } from "../game/types.js" */
/** @import { View } from "./view.js" */

/** All that stands beside the board, around the shop and the orders. */
export class Panel {
  #turn = html("p", { class: "turn-line" });
  #words = html("p", { "aria-live": "polite" });
  #advice = html("div", { class: "advice" }, this.#words);
  #sides = html("div", { class: "sides" });

  /**
   * @param {Host<View>} host
   * @param {View} view
   * @param {HTMLElement} orders
   * @param {() => void} onFlip
   */
  constructor(host, view, orders, onFlip) {
    this.host = host;
    const attributes = { class: "game-tool", "aria-keyshortcuts": "f", title: gettext("Flip (f)") };
    const flip = button(attributes, onFlip, icon("flip"), gettext("Flip"));
    this.element = html(
      "div",
      { class: "tactics-panel" },
      orders,
      this.#advice,
      this.#turn,
      scoring(view),
      this.#sides,
      html("div", { class: "extras" }, key(view), flip),
    );
  }

  /**
   * @param {View} view
   * @param {boolean} isOver
   */
  draw(view, isOver) {
    const { nameOf } = this.host;
    refill(this.#turn, [view, isOver], () => turnLine(isOver ? { ...view, toMove: null } : view));
    refill(this.#sides, view, () => [0, 1].map((seat) => sideCard(view, seat, nameOf(seat))));
  }

  /**
   * @param {string} advice
   * @param {boolean} awaitsTap
   */
  advise(advice, awaitsTap) {
    this.#advice.classList.toggle("awaiting", awaitsTap);
    setText(this.#words, advice);
    this.#advice.hidden = !advice;
  }
}
