import { required, svg } from "../js/dom.js";

/** @import { Sketch } from "./types.js" */
/** @typedef {{x: number, y: number}} Point */

/** @type {Record<string, number[]>} */
const STEPS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };

/** Frames and arrows over the flat board. It finds the cells on the screen, so it fits any game. */
export class Overlay {
  #board = required("#board");
  #canvas = svg("svg", { class: "review-overlay", "aria-hidden": "true" });
  /** @type {[kind: string, sketch: Sketch][]} */
  #shown = [];

  constructor() {
    this.#board.after(this.#canvas);
    const redraw = () => this.draw(this.#shown);
    new ResizeObserver(redraw).observe(this.#board);
    // A board that is flipped keeps its cells, and renames them.
    const renaming = { subtree: true, attributeFilter: ["data-square"] };
    new MutationObserver(redraw).observe(this.#board, renaming);
  }

  /** @param {[kind: string, sketch: Sketch][]} sketches later ones lie on top */
  draw(sketches) {
    this.#shown = sketches;
    const drawings = sketches.map(([kind, sketch]) => {
      const d = this.#outline(sketch);
      return svg("g", { class: kind }, svg("path", { class: "halo", d }), svg("path", { d }));
    });
    this.#canvas.replaceChildren(...drawings);
  }

  /** @param {Sketch} sketch */
  #outline({ on, from, toward }) {
    const [cell, origin] = [on, from].map((each) => this.#place(each));
    const [across, down] = STEPS[toward ?? ""] ?? [0, 0];
    const along = (/** @type {Point} */ { x, y }, /** @type {number} */ far) => ({
      x: x + across * far,
      y: y + down * far,
    });
    if (!cell) {
      const half = this.#board.clientWidth / 2;
      const middle = { x: half, y: half };
      return toward ? arrow(along(middle, -half / 2), along(middle, half / 2), half / 6) : "";
    }
    const { x, y, radius } = cell;
    // Not a ring, which would pass for one of Ultimate's pieces.
    const frame = `M${x - radius} ${y - radius}h${2 * radius}v${2 * radius}h${-2 * radius}z`;
    if (toward) return frame + arrow(along(cell, radius), along(cell, 3 * radius), 0.6 * radius);
    if (!origin || from === on) return frame;
    const short = radius / Math.hypot(x - origin.x, y - origin.y);
    const tip = { x: x + (origin.x - x) * short, y: y + (origin.y - y) * short };
    return frame + arrow(origin, tip, 0.5 * radius);
  }

  /** @param {string | undefined} selector */
  #place(selector) {
    const box = selector && this.#board.querySelector(selector)?.getBoundingClientRect();
    if (!box || !box.width) return null;
    const { left, top } = this.#canvas.getBoundingClientRect();
    const [x, y] = [box.left + box.width / 2 - left, box.top + box.height / 2 - top];
    return { x, y, radius: 0.44 * Math.min(box.width, box.height) };
  }
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {number} head its length
 */
function arrow(from, to, head) {
  const angle = Math.atan2(to.y - from.y, to.x - from.x);
  const [one, other] = [angle + 0.6, angle - 0.6].map(
    (each) => `${to.x - head * Math.cos(each)} ${to.y - head * Math.sin(each)}`,
  );
  return `M${from.x} ${from.y}L${to.x} ${to.y}M${one}L${to.x} ${to.y}L${other}`;
}
