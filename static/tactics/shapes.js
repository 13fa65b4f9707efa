/** Every drawing, about the middle of a square 60 units wide. Seat 0 is round and seat 1 square. */
import { svg } from "../js/dom.js";
import { typeOf } from "./view.js";

/** @import { Piece } from "./view.js" */

const BOLT = "M3-13L-8 3H-1L-3 13L8-3H1Z";
const BLADE = "M12-12L10-4L0 6L3 9L1 11L-3.5 6.5L-9 12L-12 9L-6.5 3.5L-11-1L-9-3L-6 0L4-10Z";

/** @type {Record<string, {solid?: string, line?: string}>} */
const GLYPHS = {
  nexus: { solid: "M-11 6L-13-8L-6-2L0-13L6-2L13-8L11 6ZM-11 8H11V11H-11Z" },
  anchor: { line: "M0-6a3 3 0 1 1 .01 0V12M-5-1H5M-11 3Q-9 12 0 12Q9 12 11 3" },
  phantom: {
    solid:
      "M-10 12V-2A10 10 0 0 1 10-2V12L5 8L0 12L-5 8Z" +
      "M-7-2a3 3 0 1 0 6 0a3 3 0 1 0-6 0M1-2a3 3 0 1 0 6 0a3 3 0 1 0-6 0",
  },
  blade: { solid: BLADE },
  extra_blade: { solid: BLADE },
  node: { solid: BOLT },
  mine: {
    solid: "M-8 0a8 8 0 1 0 16 0a8 8 0 1 0-16 0M-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0",
    line: "M0-13V-8M0 8V13M-13 0H-8M8 0H13M-9-9L-6-6M9 9L6 6M-9 9L-6 6M9-9L6-6",
  },
  overclock: { line: "M-11-9L-2 0L-11 9M2-9L11 0L2 9" },
  lockdown: { solid: "M-10-2H10V13H-10ZM-1.5 3V8H1.5V3Z", line: "M-6-2V-6A6 6 0 0 1 6-6V-2" },
  pass: { line: "M-11 1L-4 8L11-8" },
  scout: { solid: "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0", line: "M-13 0Q0-17 13 0Q0 17-13 0Z" },
  fortify: { solid: "M0 12C-22-3-8-19 0-6C8-19 22-3 0 12Z" },
  flip: { line: "M-6 11V-11M-12-5L-6-11L0-5M6-11V11M0 5L6 11L12 5" },
  hill: { solid: "M-14 10L-4-11L2 1L7-5L14 10Z" },
  wall: { solid: "M-13-10H-1V-4H-13ZM1-10H13V-4H1ZM-7-2H7V4H-7ZM-13 6H-1V12H-13ZM1 6H13V12H1Z" },
  teleporter: { line: "M0 0a2 2 0 0 1 4 0a5 5 0 0 1-10 0a8 8 0 0 1 16 0a11 11 0 0 1-22 0" },
  fog: { line: "M-12-7H6M-6 0H12M-12 7H4" },
};

/**
 * @param {string} name
 * @param {...SVGElement} parts
 */
export function drawing(name, ...parts) {
  return svg("svg", { class: name, viewBox: "-30 -30 60 60", "aria-hidden": "true" }, ...parts);
}

/** @param {string} name */
export function glyph(name) {
  const paths = Object.entries(GLYPHS[name]).map(([paint, d]) => svg("path", { class: paint, d }));
  return svg("g", { class: "tactics-glyph" }, ...paths);
}

/** @param {string} name */
export function icon(name) {
  const attributes = { class: "tactics-icon", viewBox: "-15 -15 30 30", "aria-hidden": "true" };
  return svg("svg", attributes, glyph(name));
}

/**
 * @param {number} seat
 * @param {number} radius
 * @param {import("../js/dom.js").Attributes} attributes
 */
export function outline(seat, radius, attributes) {
  if (seat === 0) return svg("circle", { r: radius, ...attributes });
  const half = radius - 1.5;
  const box = { x: -half, y: -half, width: 2 * half, height: 2 * half, rx: radius / 3.5 };
  return svg("rect", { ...box, ...attributes });
}

/** @param {Omit<Piece, "pos">} piece */
export function token({ seat, id, hp, shield }) {
  const number = id.split("-")[1];
  const pips = Array.from({ length: hp }, (_, pip) =>
    svg("circle", { class: "pip", cx: 8.5 * pip - 4.25 * (hp - 1), cy: 21, r: 3.2 }),
  );
  return drawing(
    "token",
    ...(shield ? [outline(seat, 26.5, { class: "shield" })] : []),
    outline(seat, 22, { class: "edge", transform: "translate(0 1.5)" }),
    outline(seat, 22, { class: "face", transform: "translate(0 -1)" }),
    svg("g", { transform: "translate(0 -1.5)" }, glyph(typeOf(id))),
    ...(number ? [svg("text", { x: 9.5, y: 12 }, number)] : []),
    ...pips,
  );
}

export function wall() {
  const joints = "M-28-9H28M-28 10H28M0-28V-9M-14-9V10M14-9V10M0 10V28";
  const block = svg("rect", { x: -28, y: -28, width: 56, height: 56, rx: 5 });
  return drawing("wall", block, svg("path", { d: joints }));
}

export function hill() {
  return drawing(
    "hill",
    svg("path", { d: "M-28 26L-9-20L3 5L12-9L28 26Z" }),
    svg("path", { class: "snow", d: "M-9-20L-15-5.5L-9-9L-2.5-6.5Z" }),
  );
}

/** @param {number} pair tells one pair of twins from the other, by colour and by rings */
export function teleporter(pair) {
  const rings = (pair % 2 ? [25, 17, 9] : [25, 14]).map((r) =>
    svg("circle", { r, pathLength: 24 }),
  );
  return drawing(`teleporter pair-${pair % 2}`, ...rings);
}

/** @param {number | null} owner */
export function node(owner) {
  const plate = svg("rect", { class: "plate", x: -27.5, y: -27.5, width: 55, height: 55, rx: 5 });
  const ring =
    owner === null
      ? svg("path", { class: "ring", d: "M0-22L22 0L0 22L-22 0Z" })
      : outline(owner, 19, { class: "ring" });
  const made = drawing("node", plate, ring, glyph("node"));
  if (owner !== null) made.dataset.seat = String(owner);
  return made;
}

export function burst() {
  const d =
    "M0-29L7-16L21-21L16-7L29 0L16 7L21 21L7 16L0 29L-7 16L-21 21L-16 7L-29 0L-16-7L-21-21L-7-16Z";
  return drawing("burst", svg("path", { d }));
}

/** @param {number} seat */
export function emblem(seat) {
  const attributes = { viewBox: "-12 -12 24 24", "aria-hidden": "true" };
  const rim = outline(seat, 10.5, { fill: "none", stroke: "currentColor", "stroke-width": 2.5 });
  return svg("svg", attributes, rim, outline(seat, 5.5 + seat, { fill: "currentColor" }));
}
