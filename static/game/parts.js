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
