/** Cat Laundry's shapes for the 3D view. Each faces the camera, about the middle of a door. */
import { QUARTER, around, ball, box, drum, fused, part, torus } from "../scene/shapes.js";

/** @import { BufferGeometry } from "../scene/three.js" */

const INK = "#1b1630";
const CREAM = "#fff4e4";
const PINK = "#ff9fb4";
const FACING = { tilt: QUARTER };

/** @type {(make: (side: number) => BufferGeometry[]) => BufferGeometry[]} */
const pair = (make) => [-1, 1].flatMap(make);

const muzzle = () => [
  part(ball(0.022, 8), [0, -0.025, 0.245], { size: [1.3, 0.9, 1], tint: PINK }),
  ...pair((side) => [
    part(ball(0.05, 10), [side * 0.04, -0.065, 0.195], { tint: CREAM }),
    part(ball(0.058, 10), [side * 0.14, -0.255, 0.2], { size: [1.15, 0.85, 1.2], tint: CREAM }),
    ...[-0.18, 0.12].map((slope) =>
      part(box(0.16, 0.007, 0.007), [side * 0.18, -0.055 + slope / 9, 0.2], { roll: side * slope }),
    ),
  ]),
];

/** @type {import("../scene/types.js").Model["shapes"]} */
export const SOLIDS = {
  machine: () =>
    fused(
      part(box(1.04, 1.04, 0.8, 0.07), [0, 0.05, -0.42]),
      part(drum(0.34, 0.34, 0.03, 28), [0, 0, -0.02], { ...FACING, tint: "#23284a" }),
      part(box(0.24, 0.06, 0.02), [-0.31, 0.47, -0.02], { tint: "#555c85" }),
      part(drum(0.045, 0.05, 0.06, 12), [0.38, 0.46, 0], { ...FACING, tint: "#8d93b0" }),
    ),
  door: () => part(torus(0.355, 0.045)),
  ring: () => part(torus(0.44, 0.02)),
  padlock: () =>
    fused(
      part(box(0.26, 0.2, 0.1, 0.03), [0, 0, 0], { tint: "#ffcb3d" }),
      part(torus(0.08, 0.024, 2 * QUARTER), [0, 0.1, 0], { tint: "#555c85" }),
      part(ball(0.028, 8), [0, 0, 0.045], { tint: INK }),
    ),
  swirl: () => fused(...around(3, (roll) => part(torus(0.3, 0.02, 1.2), [0, 0, 0], { roll }))),
  fur0: () =>
    fused(
      part(ball(0.22, 20), [0, 0, 0.04], { size: [1.15, 0.92, 0.9] }),
      part(ball(0.2), [0, -0.17, -0.02]),
      ...pair((side) => [
        part(drum(0, 0.1, 0.21, 8), [side * 0.16, 0.22, 0.09], { roll: side * -0.35 }),
      ]),
      ...[-0.06, 0, 0.06].map((x) =>
        part(ball(0.05, 8), [x, 0.135, 0.165], { size: [0.3, 1.1, 0.6], tilt: -0.7, tint: "#666" }),
      ),
    ),
  face0: () =>
    fused(
      ...muzzle(),
      ...pair((side) => [
        part(ball(0.04, 10), [side * 0.1, 0.03, 0.2], { size: [0.9, 1.2, 0.8], tint: INK }),
        part(ball(0.012, 6), [side * 0.1 + 0.012, 0.05, 0.23]),
        part(drum(0, 0.055, 0.13, 6), [side * 0.16, 0.22, 0.135], { roll: side * -0.35, tint: PINK }),
      ]),
    ),
  fur1: () =>
    fused(
      part(box(0.47, 0.38, 0.34, 0.12), [0, 0, 0.04]),
      part(ball(0.2), [0, -0.17, -0.02]),
      part(ball(0.085), [-0.17, 0.2, 0.08], { size: [1, 1.1, 0.6] }),
    ),
  face1: () =>
    fused(
      ...muzzle(),
      part(ball(0.085), [0.17, 0.2, 0.08], { size: [1, 1.1, 0.6], tint: CREAM }),
      part(ball(0.1), [0.105, 0.05, 0.185], { size: [1, 1, 0.4], tint: CREAM }),
      ...pair((side) => [
        part(ball(0.045, 8), [side * 0.17, 0.215, 0.12], { size: [1, 1, 0.4], tint: PINK }),
      ]),
      part(torus(0.04, 0.012, 2 * QUARTER), [-0.1, 0.025, 0.215], { tint: INK }),
      part(torus(0.04, 0.012, 2 * QUARTER), [0.1, 0.025, 0.228], { tint: INK }),
    ),
  tube: () => part(drum(0.5, 0.5, 1), [0, 0.5, 0]),
};
