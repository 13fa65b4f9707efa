import { html, refill } from "../js/dom.js";
import { filled } from "../js/text.js";
import { badge, MARKS, marksOf, percent } from "./words.js";

/** @import { Seating } from "../game/seating.js" */
/** @import { Report } from "./types.js" */

/** How far the review has got, and then each seat's accuracy and slips. */
export class Summary {
  element = html("section", { class: "card review-summary", "aria-label": gettext("Review") });

  /** @param {Seating} seating */
  constructor(seating) {
    this.seating = seating;
  }

  /** @param {Report} report */
  draw(report) {
    const { status, done, of } = report;
    refill(this.element, [status, done], () => {
      if (status === "ready") return [this.#table(report)];
      if (status === "failed") return [html("p", {}, gettext("The review broke off. Ask again to go on."))];
      const words =
        status === "working"
          ? filled(gettext("Reviewing move %(number)s of %(count)s…"), { number: done + 1, count: of })
          : gettext("The review is waiting its turn. Live games go first.");
      return [html("label", {}, words, html("progress", { value: done, max: of }))];
    });
  }

  /** @param {Report} report */
  #table({ accuracy, actions }) {
    const marks = Object.keys(MARKS).filter(
      (mark) => mark !== "luck" || actions.some(({ badLuck }) => badLuck),
    );
    const row = (/** @type {(Node | string)[]} */ name, /** @type {string[]} */ figures) =>
      html("tr", {}, html("th", { scope: "row" }, ...name), ...figures.map((each) => html("td", {}, each)));
    const countsOf = (/** @type {string} */ mark) =>
      accuracy.map((_, seat) => {
        const own = actions.filter((each) => each.seat === seat && marksOf(each).includes(mark));
        return String(own.length);
      });
    const names = accuracy.map((_, seat) =>
      html("th", { scope: "col", "data-seat": seat }, html("bdi", {}, this.seating.nameOf(seat))),
    );
    return html(
      "table",
      {},
      html("thead", {}, html("tr", {}, html("td"), ...names)),
      html(
        "tbody",
        {},
        row([gettext("Accuracy")], accuracy.map((share) => (share === null ? "–" : percent(share)))),
        ...marks.map((mark) => row([badge(mark, true), " ", MARKS[mark].name], countsOf(mark))),
      ),
    );
  }
}
