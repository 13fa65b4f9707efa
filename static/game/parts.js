/** Small things that every board needs. */
import { html } from "../js/dom.js";

/**
 * @param {string} text already translated
 * @param {object} values
 */
export const filled = (text, values) => interpolate(text, values, true);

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
 * Setting the same text again would have a screen reader say it again.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {Element} element
 * @param {string} name
 * @param {string} value
 */
export function setIfChanged(element, name, value) {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Fills an element afresh, but only if what it shows has changed.
 * @param {Element} element
 * @param {unknown} facts any JSON value
 * @param {() => (Node | string)[]} make
 */
export function refill(element, facts, make) {
  const key = JSON.stringify(facts);
  if (drawnFrom.get(element) === key) return;
  drawnFrom.set(element, key);
  element.replaceChildren(...make());
}

/**
 * The content security policy forbids `style` attributes, but not this.
 * @template {HTMLElement | SVGElement} Styled
 * @param {Styled} element
 * @param {Record<string, number>} variables CSS custom properties, without their dashes
 */
export function withVariables(element, variables) {
  for (const [name, value] of Object.entries(variables)) {
    element.style.setProperty(`--${name}`, String(value));
  }
  return element;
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
 * Scrolls to the top of the page, or on a short screen as near to it as shows the whole board.
 * @param {HTMLElement} board
 */
export function returnTo(board) {
  scrollTo(0, 0);
  board.scrollIntoView({ block: "nearest" });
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
