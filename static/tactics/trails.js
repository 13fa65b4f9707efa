/** The marks that the last actions leave on the board. */
import { svg } from "../js/dom.js";
import { burst } from "./shapes.js";

/** @import { Action, Facing, View } from "./view.js" */

const [HEAD_LENGTH, HEAD_WIDTH, SHORT_OF_PIECE] = [0.2, 0.13, 0.4];

/**
 * In units of one square.
 * @param {View} view
 * @param {Facing} facing
 */
export function trails({ lastActions }, facing) {
  const latest = lastActions.at(-1)?.turn;
  return lastActions.map((action) => {
    const attributes = { "data-seat": action.seat, class: action.turn !== latest && "older" };
    return svg("g", attributes, ...marks(action, facing));
  });
}

/**
 * @param {Action} action
 * @param {Facing} facing
 */
function marks({ from, to, hit }, facing) {
  const made = [];
  for (const square of new Set([from, to])) {
    if (square) made.push(svg("rect", { ...facing.placeOf(square), width: 1, height: 1 }));
  }
  const aim = to === from ? hit : (to ?? hit);
  if (from && aim && aim !== from) made.push(arrow(facing.placeOf(from), facing.placeOf(aim)));
  if (hit) {
    const star = burst();
    const box = { ...facing.placeOf(hit), width: 1, height: 1 };
    for (const [name, value] of Object.entries(box)) star.setAttribute(name, String(value));
    made.push(star);
  }
  return made;
}

/**
 * @param {{x: number, y: number}} start
 * @param {{x: number, y: number}} end
 */
function arrow(start, end) {
  const [across, down] = [end.x - start.x, end.y - start.y];
  const tip = Math.hypot(across, down) - SHORT_OF_PIECE;
  const neck = tip - HEAD_LENGTH;
  const degrees = (Math.atan2(down, across) * 180) / Math.PI;
  return svg("path", {
    class: "arrow",
    d: `M0-.02L${neck}-.045V${-HEAD_WIDTH}L${tip} 0L${neck} ${HEAD_WIDTH}V.045L0 .02Z`,
    transform: `translate(${start.x + 0.5} ${start.y + 0.5}) rotate(${degrees})`,
  });
}
