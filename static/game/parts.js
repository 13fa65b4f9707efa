/** Small things that every board needs. */
import { html } from "../js/dom.js";
import { filled } from "../js/text.js";

/**
 * @param {import("../js/dom.js").Attributes} attributes
 * @param {() => void} onClick
 * @param {...(Node | string)} children
 */
export function button(attributes, onClick, ...children) {
  const made = html(
    "button",
    { type: "button", class: "button small", ...attributes },
    ...children,
  );
  made.addEventListener("click", onClick);
  return made;
}

/**
 * Such as "Points: Ann, 15; Bob, 12.", the best first.
 * @param {import("./types.js").Turn} turn
 * @param {(seat: number) => string} nameOf
 * @param {number[]} [without] seats whose points don't count
 */
export function finalPoints({ board: { scores } }, nameOf, without = []) {
  const seats = [...scores.keys()].filter((seat) => !without.includes(seat));
  const each = seats.sort((a, b) => scores[b] - scores[a]).map((s) => `${nameOf(s)}, ${scores[s]}`);
  return filled(gettext("Points: %(scores)s."), { scores: each.join("; ") });
}

/**
 * Cells as the rows of a square ARIA grid.
 * @param {HTMLElement[]} cells
 * @param {string} className
 */
export function gridOf(cells, className) {
  const width = Math.sqrt(cells.length);
  const rows = Array.from({ length: width }, (_, row) =>
    html("div", { role: "row" }, ...cells.slice(row * width, (row + 1) * width)),
  );
  return html("div", { class: className, role: "grid", "aria-label": gettext("Board") }, ...rows);
}
