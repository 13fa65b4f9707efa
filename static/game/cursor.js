/** @type {Record<string, number[]>} rows down and columns across */
const KEY_STEPS = {
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  PageUp: [-3, 0],
  PageDown: [3, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

/**
 * @typedef {object} CellListener
 * @property {(cell: number | null) => void} onPoint the mouse or the focus is on a cell
 * @property {(cell: number, byTouch: boolean) => void} onPick
 * @property {(cell: number) => void} [onFocus]
 */

/** How a pointer and a keyboard meet a square grid of cells. One of them is a tab stop. */
export class Cursor {
  /**
   * @param {(HTMLElement | SVGElement)[]} cells row by row, each with its index as `data-cell`
   * @param {number} start
   */
  constructor(cells, start) {
    this.cells = cells;
    this.at = start;
    cells[start].tabIndex = 0;
  }

  /**
   * @param {HTMLElement} around not an SVG: one that listens for focus becomes a tab stop itself
   * @param {CellListener} listener
   */
  listenOn(around, listener) {
    around.addEventListener("pointermove", (event) => {
      if (event.pointerType !== "touch") listener.onPoint(cellOf(event.target));
    });
    around.addEventListener("pointerleave", () => listener.onPoint(null));
    // A click takes no focus, so that the arrow keys go on stepping through the game.
    around.addEventListener("mousedown", (event) => event.preventDefault());
    onPress(around, (event, byTouch) => {
      const cell = cellOf(event.target);
      if (cell !== null) listener.onPick(cell, byTouch);
    });
    around.addEventListener("focusin", () => {
      if (!this.cells[this.at].matches(":focus-visible")) return;
      listener.onFocus?.(this.at);
      listener.onPoint(this.at);
    });
    around.addEventListener("focusout", () => listener.onPoint(null));
    around.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (Object.hasOwn(KEY_STEPS, event.key)) this.focus(this.#shifted(KEY_STEPS[event.key]));
      else if (event.key !== "Enter" && event.key !== " ") return;
      else if (!event.repeat) listener.onPick(this.at, false);
      event.preventDefault();
    });
  }

  /** @param {number} [cell] */
  focus(cell = this.at) {
    const left = this.cells[this.at];
    this.at = cell;
    this.cells[cell].tabIndex = 0;
    this.cells[cell].focus({ preventScroll: true });
    if (left !== this.cells[cell]) left.removeAttribute("tabindex");
  }

  /** @param {number[]} step */
  #shifted([down, across]) {
    const width = Math.sqrt(this.cells.length);
    const within = (/** @type {number} */ line) => Math.max(0, Math.min(width - 1, line));
    return within(Math.floor(this.at / width) + down) * width + within((this.at % width) + across);
  }
}

/** @param {EventTarget | null} target */
export function cellOf(target) {
  const cell = target instanceof Element && target.closest("[data-cell]");
  return cell ? Number(cell.getAttribute("data-cell")) : null;
}

/**
 * A click, and whether a finger made it. Safari's click events don't say.
 * @param {HTMLElement} element
 * @param {(event: MouseEvent, byTouch: boolean) => void} listener
 */
export function onPress(element, listener) {
  let touched = false;
  element.addEventListener("pointerdown", (event) => (touched = event.pointerType === "touch"));
  element.addEventListener("click", (event) => listener(event, touched && event.detail > 0));
}

/**
 * Tells when the mouse or the keyboard's focus comes to a control, and when it leaves.
 * @param {HTMLElement} control
 * @param {(isOn: boolean) => void} onChange
 */
export function watchPointing(control, onChange) {
  control.addEventListener("pointerenter", (event) => event.pointerType !== "touch" && onChange(true));
  control.addEventListener("focus", () => control.matches(":focus-visible") && onChange(true));
  control.addEventListener("pointerleave", () => onChange(false));
  control.addEventListener("blur", () => onChange(false));
}
