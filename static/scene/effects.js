/** Timing, colour and fireworks. Each effect is a function of how far it has got, from 0 to 1. */
import { Color } from "./three.js";

/** @import { Painter } from "./painter.js" */
/** @import { Point } from "./types.js" */

const GOLDEN_ANGLE = 2.39996;

/** @param {string} colour */
export const tone = (colour) => new Color(colour);

export const WHITE = tone("#fff");
export const GOLD = tone("#ffc93c");
const FIRE = tone("#ff6a1a");

/** @type {(one: Color, other: Color, share: number) => Color} */
export const mix = (one, other, share) => one.clone().lerp(other, share);

/** @type {(colour: Color, strength: number) => Color} */
export const dim = (colour, strength) => colour.clone().multiplyScalar(strength);

/** @type {(t: number, from: number, to: number) => number} how far a part of an action has got */
export const phase = (t, from, to) => Math.min(1, Math.max(0, (t - from) / (to - from)));

/** @param {number} t */
export const eased = (t) => t * t * (3 - 2 * t);

/** @param {number} t up from 0 to 1, and down again */
export const arch = (t) => 4 * t * (1 - t);

/** @param {number} t from 0 to a little over 1, and back to 1 */
export const popped = (t) => (t ? 1 + 2.7 * (t - 1) ** 3 + 1.7 * (t - 1) ** 2 : 0);

/** @type {(from: Point, to: Point, t: number, hop?: number) => Point} */
export const between = ([x, y, z], to, t, hop = 0) => [
  x + (to[0] - x) * t,
  y + (to[1] - y) * t + hop * arch(t),
  z + (to[2] - z) * t,
];

/** @type {(point: Point, x: number, y: number, z?: number) => Point} */
export const moved = (point, x, y, z = 0) => [point[0] + x, point[1] + y, point[2] + z];

/** @typedef {(painter: Painter, colour: Color, at: Point, t: number, reach: number) => void} Effect */

/** @type {Effect} */
export function ripple(painter, colour, at, t, reach) {
  if (t <= 0 || t >= 1) return;
  const size = 2 * reach * (0.2 + 0.8 * Math.sqrt(t));
  painter.light("hoop", dim(colour, (1 - t) ** 2), moved(at, 0, 0.05), { size });
  painter.light("halo", dim(colour, (1 - t) ** 2), moved(at, 0, 0.04), { size: 1.3 * size });
}

/** @type {Effect} */
export function sparks(painter, colour, at, t, reach) {
  if (t <= 0 || t >= 1) return;
  for (let index = 0; index < 22; index++) {
    const [angle, speed] = [index * GOLDEN_ANGLE, 0.35 + ((index * 7) % 11) / 16];
    const [out, up] = [reach * speed * Math.sqrt(t), reach * (1.2 - speed) * arch(0.8 * t)];
    const place = moved(at, out * Math.cos(angle), up, out * Math.sin(angle));
    const pose = { size: 0.2 * Math.sqrt(reach) * (1 - t), tilt: index + 9 * t, turn: angle };
    painter.neon("spark", index % 3 ? colour : WHITE, place, pose);
  }
}

/** @type {(painter: Painter, at: Point, t: number, reach: number) => void} */
export function blast(painter, at, t, reach) {
  if (t <= 0 || t >= 1) return;
  const [size, heat] = [reach * (0.3 + Math.sqrt(t)), (1 - t) ** 2];
  const cap = moved(at, 0, reach * t);
  painter.light("ball", dim(FIRE, 0.8 * heat), cap, { size: [1.2 * size, 0.8 * size, 1.2 * size] });
  painter.light("ball", dim(GOLD, heat), cap, { size: 0.65 * size });
  painter.light("beam", dim(GOLD, heat), at, { size: [0.4 * size, 2 * size, 0.4 * size] });
  ripple(painter, FIRE, at, t, 2 * reach);
  sparks(painter, FIRE, at, t, 1.4 * reach);
}

/**
 * A bright bar along the ground.
 * @param {Painter} painter
 * @param {Color} colour
 * @param {Point} from
 * @param {Point} to
 * @param {number} width
 */
export function stripe(painter, colour, from, to, width) {
  const [x, z] = [to[0] - from[0], to[2] - from[2]];
  /** @type {Point} */
  const size = [width, width / 2, Math.hypot(x, z)];
  painter.neon("cube", colour, between(from, to, 0.5), { size, turn: Math.atan2(x, z) });
}
