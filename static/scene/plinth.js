import { tone } from "./effects.js";

/** @import { Painter } from "./painter.js" */

const SLAB = tone("#1b1f38");
const EDGE = tone("#4a56a8");
const GLOW = tone("#2c3470");
export const PLINTH_DEPTH = 0.4;

/**
 * What a square board stands on. Its top is at height 0.
 * @param {Painter} painter
 * @param {number} width
 */
export function plinth(painter, width) {
  painter.light("halo", GLOW, [0, -PLINTH_DEPTH - 0.05, 0], { size: 2.8 * width });
  painter.ground("cube", SLAB, [0, -PLINTH_DEPTH, 0], { size: [width, PLINTH_DEPTH, width] });
  painter.neon("cube", EDGE, [0, -0.06, 0], { size: [1.012 * width, 0.04, 1.012 * width] });
}
