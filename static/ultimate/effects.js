/** Shows how a position came about. The position itself is drawn already. */
import { DURATION_MS, animate } from "../game/motion.js";
import { svg } from "../js/dom.js";
import { CELL, MACRO, STEPS } from "./geometry.js";
import { tile } from "./shapes.js";

/** @import { GameEvent, Sound } from "../game/types.js" */
/** @import { Scenery } from "./scenery.js" */

/** @type {[Sound, string[]][]} the first that fits is heard */
const SOUNDS = [
  ["explosion", ["detonation", "snap_back"]],
  ["claim", ["claim"]],
  ["capture", ["flip", "decoy_vanished", "emp", "push", "gravity"]],
];

/** @param {GameEvent[]} events */
export function soundOf(events) {
  return SOUNDS.find(([, types]) => events.some(({ type }) => types.includes(type)))?.[0] ?? "move";
}

/**
 * @param {Scenery} scenery
 * @param {GameEvent[]} events
 * @param {{pieces: SVGElement[], others: SVGElement[]}} fresh what the action added to the drawing
 */
export function playEvents(scenery, events, fresh) {
  const slid = new Set(
    events.flatMap(({ moved = [] }) => moved.map((/** @type {number[]} */ [, to]) => to)),
  );
  const landed = fresh.pieces.filter((piece) => !slid.has(Number(piece.dataset.on)));
  return Promise.all([
    ...landed.map((piece) => animate(piece.children[0], { scale: [0.3, 1], opacity: [0, 1] })),
    ...fresh.others.map((drawing) => animate(drawing, { opacity: [0, 1] })),
    ...events.flatMap((event) => effectsOf(scenery, event)),
  ]);
}

/**
 * @param {Scenery} scenery
 * @param {number} cell
 * @param {number} seat
 */
export function blink(scenery, cell, seat) {
  flash(scenery, cell, tile(CELL, { "data-seat": seat }), 2, 3);
}

/**
 * @param {Scenery} scenery
 * @param {GameEvent} event
 * @returns {Promise<unknown>[]}
 */
function effectsOf(scenery, event) {
  const middle = () => scenery.geometry.middleOf(event.macro);
  switch (event.type) {
    case "push":
    case "gravity":
      return slide(scenery, event);
    case "detonation":
      return [
        flash(scenery, middle(), tile(MACRO, { class: "blast" }), 1.1, 3),
        flash(scenery, middle(), svg("circle", { class: "shock", r: MACRO / 3 }), 4, 3),
      ];
    case "emp":
      return [flash(scenery, middle(), tile(MACRO, { class: "pulse" }), 1.3, 2)];
    case "snap_back":
      return [flash(scenery, event.cell, tile(CELL, { "data-seat": event.seat }), 3.4, 2)];
    case "decoy_vanished":
      return event.cells.map((/** @type {number} */ cell) =>
        flash(scenery, cell, svg("circle", { r: CELL / 4, "data-seat": event.seat }), 2.2, 1),
      );
    default:
      return [];
  }
}

/**
 * @param {Scenery} scenery
 * @param {GameEvent} event
 */
function slide({ geometry, pieces }, { type, direction, moved }) {
  const byCell = new Map(
    [...pieces.drawn.values()].map((piece) => [Number(piece.dataset.on), piece]),
  );
  const [down, across] = STEPS[direction];
  return moved.flatMap((/** @type {number[]} */ [from, to]) => {
    const [start, end] = [geometry.centre(from), geometry.centre(to)];
    // A piece that is pushed round the edge comes in from outside; it doesn't cross the board.
    const wraps = type === "push" && geometry.shifted(from, [down, across]) === from;
    const [x, y] = wraps ? [-across * CELL, -down * CELL] : [start.x - end.x, start.y - end.y];
    const timing = type === "gravity" ? { duration: 2 * DURATION_MS, easing: "ease-in" } : {};
    const piece = byCell.get(to);
    return piece
      ? [animate(piece.children[0], { translate: [`${x}px ${y}px`, "0 0"] }, timing)]
      : [];
  });
}

/**
 * @param {Scenery} scenery
 * @param {number} cell
 * @param {SVGElement} shape
 * @param {number} growth
 * @param {number} length as a multiple of the usual animation's
 */
async function flash({ effects, geometry }, cell, shape, growth, length) {
  const holder = effects.appendChild(svg("g", { transform: geometry.at(cell) }, shape));
  await animate(shape, { scale: [1, growth], opacity: [0.9, 0] }, { duration: length * DURATION_MS });
  holder.remove();
}
