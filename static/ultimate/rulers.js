import { html, withVariables } from "../js/dom.js";
import { columnName } from "./geometry.js";

/** The columns' letters and the rows' numbers, which stay at the frame's edges while it is zoomed. */
export class Rulers {
  /** @param {import("./geometry.js").Geometry} geometry */
  constructor(geometry) {
    /** @type {(name: string, label: (index: number) => string) => HTMLElement} */
    const ruler = (name, label) => {
      const labels = Array.from({ length: geometry.width }, (_, index) =>
        withVariables(html("span", {}, label(index)), {
          along: geometry.offset(index) / geometry.extent,
        }),
      );
      return html("div", { class: `ruler ${name}`, "aria-hidden": "true" }, ...labels);
    };
    this.elements = [ruler("letters", columnName), ruler("numbers", (row) => String(row + 1))];
  }

  /**
   * @param {{x: number, y: number}} offset of the board, as a share of the frame's side
   * @param {number} scale
   */
  place({ x, y }, scale) {
    withVariables(this.elements[0], { start: x, scale });
    withVariables(this.elements[1], { start: y, scale });
  }
}
