import { html, required, withVariables } from "../js/dom.js";
import { badge, marksOf } from "./words.js";

/** @import { Finding } from "./types.js" */

/** Marks each slip, and each piece of bad luck, in the move list and on the graph of who led. */
export class Marks {
  #list = required("#moves");
  #onGraph = html("div", { class: "review-marks", "aria-hidden": "true" });
  /** @type {Finding[]} */
  #marked = [];

  constructor() {
    required(".replay-track").append(this.#onGraph);
    // The list is made afresh for each point of view.
    new MutationObserver(() => this.#markList()).observe(this.#list, { childList: true });
  }

  /**
   * @param {Finding[]} marked
   * @param {number} count of the game's actions
   */
  draw(marked, count) {
    this.#marked = marked;
    this.#markList();
    const dots = marked.map((finding) => {
      const dot = html("i", { "data-mark": marksOf(finding)[0], "data-seat": finding.seat });
      return withVariables(dot, { along: finding.number / count });
    });
    this.#onGraph.replaceChildren(...dots);
  }

  #markList() {
    for (const finding of this.#marked) {
      const words = this.#list.querySelector(`button[value="${finding.number}"] > :last-child`);
      if (words && !words.querySelector(".slip"))
        words.prepend(...marksOf(finding).flatMap((mark) => [badge(mark), " "]));
    }
  }
}
