import { svg } from "../js/dom.js";

/** A group of drawings by key. Only what comes or goes is touched, so a large board stays quick. */
export class Layer {
  /** @type {Map<string, SVGElement>} */
  drawn = new Map();

  /** @param {string} name */
  constructor(name) {
    this.element = svg("g", { class: name });
  }

  /**
   * @param {Iterable<[key: string, make: () => SVGElement]>} drawings
   * @returns {SVGElement[]} those that are new
   */
  show(drawings) {
    const wanted = new Map(drawings);
    for (const [key, element] of this.drawn) {
      if (wanted.has(key)) continue;
      element.remove();
      this.drawn.delete(key);
    }
    return [...wanted].flatMap(([key, make]) => {
      if (this.drawn.has(key)) return [];
      this.drawn.set(key, this.element.appendChild(make()));
      return this.drawn.get(key) ?? [];
    });
  }
}
