/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

/**
 * An HTML element. Children that are strings stay text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...(Node | string)} children
 */
export function html(tag, attributes = {}, ...children) {
  return built(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...(Node | string)} children
 */
export function svg(tag, attributes = {}, ...children) {
  return built(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * An element that the page's template is known to have.
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {HTMLElement}
 */
export function required(selector, within = document) {
  const found = within.querySelector(selector);
  if (!found) throw new Error(`The page has no ${selector}`);
  return /** @type {HTMLElement} */ (found);
}

/** @type {(selector: string, within?: ParentNode) => HTMLElement[]} */
export const all = (selector, within = document) =>
  /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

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
 * Adds a style sheet that the page came without. Settles once it has loaded, or failed to.
 * @param {string} path under static/
 */
export function loadStyles(path) {
  const link = html("link", { rel: "stylesheet", href: new URL(`../${path}`, import.meta.url).href });
  document.head.append(link);
  return new Promise((settle) => (link.onload = link.onerror = settle));
}

/**
 * @template {Element} Made
 * @param {Made} element
 * @param {Attributes} attributes true sets one bare; false, null and undefined leave it out
 * @param {(Node | string)[]} children
 */
function built(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) continue;
    element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...children);
  return element;
}
