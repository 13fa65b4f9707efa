import { svg } from "../js/dom.js";
import { CELL } from "./geometry.js";
import { traitOf } from "./view.js";

/** Cross, ring, triangle and square, each about its own centre. */
const SEAT_SHAPES = [
  "M-8.5-8.5 8.5 8.5M8.5-8.5-8.5 8.5",
  "M-9.5 0a9.5 9.5 0 1 0 19 0a9.5 9.5 0 1 0-19 0Z",
  "M0-9.5 10.2 8.5H-10.2Z",
  "M-8.5-8.5h17v17h-17Z",
];

/** @type {Record<string, string>} on a square of 24 */
const ICONS = {
  anchor: "M12 8a2.5 2.5 0 1 1 .01 0V21M8 11.5h8M4 14c.5 4.5 4 7 8 7s7.5-2.5 8-7",
  dictator: "M5 16 3.5 6.5l5 4L12 4l3.5 6.5 5-4L19 16zM5 20h14",
  placement: "M6 20.5a2.5 2.5 0 1 1 .01 0M6 15.5V12a4 4 0 0 1 4-4h10M16 4l4 4-4 4",
  emp: "M13.5 2.5 5 13.5h6.5l-1 8 8.5-11h-6.5z",
  push: "M2.5 12h9M8 8l4 4-4 4M15.5 7h6v10h-6z",
  overwrite: "M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5M14 20h6",
  sandwich: "M7 5H3.5v14H7M17 5h3.5v14H17M12 15.5a3.5 3.5 0 1 1 .01 0",
  bait: "M15 7a2 2 0 1 1 .01 0v9a5 5 0 0 1-10 0v-4l3.5 3",
  mirror: "M12 3v3M12 10.5v3M12 18v3M8.5 7v10H2.5zM15.5 7v10h6z",
  nuke: "M10 21a7 7 0 1 1 .01 0M15 9l2.5-2.5M19.5 2v1.5M22 4.5h-1.5M6.5 14A3.5 3.5 0 0 1 10 10.5",
  gravity: "M8 3v12M4.5 11.5 8 15l3.5-3.5M16 3v8M13 8l3 3 3-3M3.5 20h17",
  lock: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3",
  unknown: "M8 8.5a4 4 0 1 1 6 3.5c-1.3.8-2 1.4-2 3M12 19.5v.1",
  left: "M19 12H5M11 6l-6 6 6 6",
  up: "M12 19V5M6 11l6-6 6 6",
  down: "M12 5v14M6 13l6 6 6-6",
  right: "M5 12h14M13 6l6 6-6 6",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  cancel: "m6 6 12 12M18 6 6 18",
};

/**
 * @param {number} seat
 * @param {number} [scale]
 */
export function seatShape(seat, scale = 1) {
  return svg("path", { class: "shape", d: SEAT_SHAPES[seat], transform: `scale(${scale})` });
}

/** @param {number} seat */
export function emblem(seat) {
  const attributes = {
    class: "ultimate-emblem",
    viewBox: "-13 -13 26 26",
    "aria-hidden": "true",
    "data-seat": seat,
  };
  return svg("svg", attributes, seatShape(seat));
}

/** @param {string} name */
export function icon(name) {
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: ICONS[name] }),
  );
}

/**
 * An icon on a disc, for the board.
 * @param {string} name
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 */
export function badge(name, x, y, radius) {
  const transform = `translate(${x} ${y}) scale(${radius / 16}) translate(-12 -12)`;
  return svg(
    "g",
    { class: "token", transform },
    svg("circle", { cx: 12, cy: 12, r: 16 }),
    svg("path", { d: ICONS[name] }),
  );
}

/**
 * A rounded square about the origin.
 * @param {number} size
 * @param {import("../js/dom.js").Attributes} [attributes]
 */
export function tile(size, attributes) {
  return svg("rect", {
    x: -size / 2,
    y: -size / 2,
    width: size,
    height: size,
    rx: 4,
    ...attributes,
  });
}

/** @param {import("./view.js").Piece} piece drawn about the origin */
export function pieceShape(piece) {
  const trait = traitOf(piece);
  const group = svg("g", { class: `piece ${trait}`, "data-seat": piece.seat });
  if (piece.seat === undefined) {
    const bricks = "M-18-6H18M-18 6H18M0-18V-6M-9-6V6M9-6V6M0 6V18";
    group.append(tile(CELL), svg("path", { d: bricks }));
    return group;
  }
  if (trait === "anchored") group.append(tile(CELL - 4));
  group.append(seatShape(piece.seat, trait === "anchored" ? 0.85 : 1));
  if (trait === "suspect" || trait === "bait")
    group.append(badge(trait === "bait" ? "bait" : "unknown", 10.5, -10.5, 6.5));
  return group;
}
