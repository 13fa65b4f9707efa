import { cellOf } from "../game/cursor.js";

const SLOP_PX = 6;

/**
 * Lets pieces be dragged. A press that stays put is left to become a click.
 * @param {HTMLElement} field
 * @param {object} listener
 * @param {(cell: number) => HTMLElement | undefined} listener.onLift gives the piece to carry
 * @param {(cell: number | null) => void} listener.onCarry
 * @param {(cell: number | null) => void} listener.onDrop
 */
export function allowDragging(field, { onLift, onCarry, onDrop }) {
  /** @type {{cell: number, x: number, y: number, piece?: HTMLElement} | null} */
  let press = null;
  let hasDragged = false;
  const cellUnder = (/** @type {PointerEvent} */ { clientX, clientY }) =>
    cellOf(document.elementFromPoint(clientX, clientY));

  field.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary) return;
    const cell = cellOf(event.target);
    hasDragged = false;
    press = cell === null || event.button ? null : { cell, x: event.clientX, y: event.clientY };
  });

  field.addEventListener("pointermove", (event) => {
    if (!press || !event.isPrimary) return;
    if (!event.buttons) return release(null);
    const [across, down] = [event.clientX - press.x, event.clientY - press.y];
    if (!press.piece) {
      if (Math.hypot(across, down) < SLOP_PX) return;
      press.piece = onLift(press.cell);
      if (!press.piece) return void (press = null);
      hasDragged = true;
      press.piece.classList.add("carried");
      field.setPointerCapture(event.pointerId);
    }
    press.piece.style.transform = `translate(${across}px, ${down}px)`;
    onCarry(cellUnder(event));
    event.stopImmediatePropagation();
  });

  /** @param {number | null} cell */
  function release(cell) {
    const piece = press?.piece;
    press = null;
    if (!piece) return;
    piece.classList.remove("carried");
    piece.style.transform = "";
    onDrop(cell);
  }

  field.addEventListener("pointerup", (event) => event.isPrimary && release(cellUnder(event)));
  field.addEventListener("pointercancel", () => release(null));
  field.addEventListener(
    "click",
    (event) => hasDragged && event.detail && event.stopPropagation(),
    {
      capture: true,
    },
  );
}
