import { CELL } from "./geometry.js";
import { Rulers } from "./rulers.js";

/** @import { Geometry } from "./geometry.js" */
/** @typedef {{x: number, y: number}} Point as a share of the frame's side */

const FEWEST_CELLS_IN_SIGHT = 7;
const DRAG_PIXELS = 6;
const FINGER_PIXELS = 32;
const RULER_PIXELS = 18;
const SETTLE_MS = 150;
export const ZOOM_STEP = 1.5;
const MIDDLE = { x: 0.5, y: 0.5 };

/** Zooms and pans a large board inside its frame, by a transform that needs no redrawing. */
export class Viewport {
  #scale = 1;
  #offset = { x: 0, y: 0 };
  /** @type {Map<number, Point>} */
  #pointers = new Map();
  #dragging = false;
  #settleTimer = 0;

  /**
   * @param {HTMLElement} frame
   * @param {HTMLElement} sheet
   * @param {Geometry} geometry
   */
  constructor(frame, sheet, geometry) {
    this.frame = frame;
    this.sheet = sheet;
    this.geometry = geometry;
    this.rulers = new Rulers(geometry);
    frame.append(...this.rulers.elements);
    frame.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    frame.addEventListener("keydown", (event) => this.#key(event));
    frame.addEventListener("pointerdown", (event) => {
      if (event.isPrimary) this.#pointers.clear();
      if (!this.#pointers.size) this.#dragging = false;
      if (event.button === 0) this.#pointers.set(event.pointerId, this.#pointOf(event));
    });
    frame.addEventListener("pointermove", (event) => this.#drag(event));
    frame.addEventListener("pointerup", (event) => this.#pointers.delete(event.pointerId));
    frame.addEventListener("pointercancel", (event) => this.#pointers.delete(event.pointerId));
    frame.addEventListener("touchmove", (event) => this.#claimTouch(event), { passive: false });
    frame.addEventListener(
      "click",
      (event) => this.#dragging && event.detail > 0 && event.stopImmediatePropagation(),
      { capture: true },
    );
  }

  /**
   * @param {number} factor
   * @param {Point} [about] stays where it is
   */
  zoom(factor, about = MIDDLE) {
    const scale = clamp(this.#scale * factor, 1, this.geometry.width / FEWEST_CELLS_IN_SIGHT);
    const grown = scale / this.#scale;
    this.#scale = scale;
    this.#place(
      about.x - (about.x - this.#offset.x) * grown,
      about.y - (about.y - this.#offset.y) * grown,
    );
  }

  /** @param {number} cell is made big enough for a finger, and stays under it */
  enlarge(cell) {
    const factor = this.#fingerScale / this.#scale;
    if (factor > 1 / 0.7) this.zoom(factor, this.#onScreen(cell));
  }

  /** @param {number[]} cells are brought to the middle, at a finger's size if they all fit */
  frameCells(cells) {
    if (!cells.length) return;
    const [across, down] = /** @type {const} */ (["x", "y"]).map((axis) => {
      const places = cells.map((cell) => this.geometry.centre(cell)[axis] / this.geometry.extent);
      const [least, most] = [Math.min(...places), Math.max(...places)];
      return { middle: (least + most) / 2, span: most - least };
    });
    const fits = 1 / (Math.max(across.span, down.span) + (3 * CELL) / this.geometry.extent);
    this.#scale = Math.max(1, Math.min(fits, Math.max(this.#scale, this.#fingerScale)));
    this.#place(MIDDLE.x - across.middle * this.#scale, MIDDLE.y - down.middle * this.#scale);
  }

  get #fingerScale() {
    return (FINGER_PIXELS * this.geometry.extent) / (this.frame.clientWidth * CELL);
  }

  /** @param {number[]} cells unless one of them is in sight, the first is brought to the middle */
  reveal(cells) {
    const rim = (this.#scale * CELL) / this.geometry.extent / 2;
    const least = rim + RULER_PIXELS / this.frame.clientWidth;
    const inSight = (/** @type {number} */ cell) =>
      Object.values(this.#onScreen(cell)).every((share) => share > least && share < 1 - rim);
    if (!cells.length || cells.some(inSight)) return;
    const { x, y } = this.#onScreen(cells[0]);
    this.#pan(MIDDLE.x - x, MIDDLE.y - y);
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    if (this.#scale === 1 && event.deltaY >= 0 && !event.ctrlKey) return;
    event.preventDefault();
    // A wheel may count in lines, and a trackpad's pinch comes as small steps with Ctrl.
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1);
    this.zoom(Math.exp(-clamp(pixels, -200, 200) / 400), this.#pointOf(event));
  }

  /**
   * A pinch must not scroll the page. Nor may a pan end in the browser's fling, which would
   * swallow the next tap.
   * @param {TouchEvent} event
   */
  #claimTouch(event) {
    if (event.cancelable && (event.touches.length > 1 || (this.#dragging && this.#scale > 1)))
      event.preventDefault();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const factor = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP, 0: 0 }[event.key];
    if (factor === undefined || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.zoom(
      factor,
      this.#onScreen(Number(/** @type {Element} */ (event.target).getAttribute("data-cell"))),
    );
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    if (!event.buttons) this.#pointers.delete(event.pointerId);
    const from = this.#pointers.get(event.pointerId);
    if (!from) return;
    const to = this.#pointOf(event);
    const other = [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (!this.#dragging && !other && distance(from, to) * this.frame.clientWidth < DRAG_PIXELS)
      return;
    this.#dragging = true;
    this.frame.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, to);
    const share = other ? 0.5 : 1;
    this.#pan((to.x - from.x) * share, (to.y - from.y) * share);
    if (!other || !distance(from, other)) return;
    this.zoom(distance(to, other) / distance(from, other), {
      x: (to.x + other.x) / 2,
      y: (to.y + other.y) / 2,
    });
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  #pan(x, y) {
    this.#place(this.#offset.x + x, this.#offset.y + y);
  }

  /**
   * @param {number} left
   * @param {number} top
   */
  #place(left, top) {
    const [x, y] = [left, top].map((share) => clamp(share, 1 - this.#scale, 0));
    this.#offset = { x, y };
    this.sheet.style.transform = `translate(${x * 100}%, ${y * 100}%) scale(${this.#scale})`;
    this.rulers.place(this.#offset, this.#scale);
    this.frame.classList.toggle("zoomed", this.#scale > 1);
    // While it moves the browser stretches a picture of the board, and sharpens it afterwards.
    this.sheet.classList.add("moving");
    clearTimeout(this.#settleTimer);
    this.#settleTimer = setTimeout(() => this.sheet.classList.remove("moving"), SETTLE_MS);
  }

  /** @param {MouseEvent} event */
  #pointOf({ clientX, clientY }) {
    const { left, top, width } = this.frame.getBoundingClientRect();
    return { x: (clientX - left) / width, y: (clientY - top) / width };
  }

  /** @param {number} cell */
  #onScreen(cell) {
    const { x, y } = this.geometry.centre(cell);
    const stretch = this.#scale / this.geometry.extent;
    return { x: this.#offset.x + x * stretch, y: this.#offset.y + y * stretch };
  }
}

/**
 * @param {Point} one
 * @param {Point} other
 */
function distance(one, other) {
  return Math.hypot(one.x - other.x, one.y - other.y);
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
function clamp(value, least, most) {
  return Math.max(least, Math.min(most, value));
}
