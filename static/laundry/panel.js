import { button } from "../game/parts.js";
import { html, refill, setText, svg } from "../js/dom.js";
import { filled } from "../js/text.js";
import { cellName, placeOf } from "./view.js";
import { FIGURE_NAMES } from "./words.js";

/** @import { View } from "./view.js" */

/** Beside the wall: what to do, when a new load comes, and the figures that score now. */
export class Panel {
  #words = html("p", { "aria-live": "polite" });
  #load = html("p", { class: "load", hidden: true });
  #figures = html("ul");

  /** @param {() => void} onPass */
  constructor(onPass) {
    this.pass = button({ class: "button primary", hidden: true }, onPass, gettext("Pass"));
    this.advice = html("div", { class: "advice" }, this.#words, this.pass);
    const heading = html("h2", {}, gettext("Figures that score now"));
    this.element = html(
      "div",
      { class: "laundry-panel" },
      this.advice,
      this.#load,
      html("section", { class: "card figures" }, heading, this.#figures),
    );
  }

  /**
   * @param {View} view
   * @param {{advice: string, mustPass: boolean, isOver: boolean, isNewLoad: boolean}} moment
   */
  draw(view, { advice, mustPass, isOver, isNewLoad }) {
    setText(this.#words, advice);
    this.advice.hidden = !advice;
    this.pass.hidden = !mustPass;
    const load = isOver ? "" : loadInWords(view, isNewLoad);
    setText(this.#load, load);
    this.#load.hidden = !load;
    refill(this.#figures, view.figures, () => view.figures.map(legendEntry));
  }
}

/**
 * @param {View} view
 * @param {boolean} isNewLoad
 */
function loadInWords({ barred = null, newLoadIn: count, turn, turnLimit }, isNewLoad) {
  const isComing = count !== undefined && turn + count <= turnLimit;
  const sentences = [
    isNewLoad && gettext("A new load is in."),
    barred !== null &&
      filled(gettext("Cat %(cell)s was just handed over, so it can't be played."), {
        cell: cellName(barred),
      }),
    isComing &&
      filled(
        ngettext(
          "New load in %(count)s turn unless someone scores.",
          "New load in %(count)s turns unless someone scores.",
          count,
        ),
        { count },
      ),
  ];
  return sentences.filter(Boolean).join(" ");
}

/** @param {View["figures"][number]} figure */
function legendEntry({ name, points, shapes }) {
  return html(
    "li",
    {},
    html("span", { class: "shapes" }, ...shapes.map(diagram)),
    html("span", {}, FIGURE_NAMES[name], " ", html("b", {}, String(points))),
  );
}

/** @param {number[]} cells */
function diagram(cells) {
  const places = cells.map(placeOf);
  const size = 1 + Math.max(...places.flatMap(({ row, column }) => [row, column]));
  const margin = (3 - size) / 2;
  const dots = Array.from({ length: size * size }, (_, index) => {
    const [cy, cx] = [Math.floor(index / size), index % size];
    const isIn = places.some(({ row, column }) => row === cy && column === cx);
    return svg("circle", { cx, cy, r: isIn ? 0.42 : 0.14, class: isIn && "in" });
  });
  const corner = -0.5 - margin;
  return svg("svg", { viewBox: `${corner} ${corner} 3 3`, "aria-hidden": "true" }, ...dots);
}
