/** Tactics' shapes for the 3D view. A piece stands on a base: round for seat 0, square for 1. */
import { QUARTER, around, ball, box, drum, fused, part, prism, torus } from "../scene/shapes.js";
import { LatheGeometry, OctahedronGeometry, Vector2 } from "../scene/three.js";

/** @param {number[][]} profile pairs of radius and height */
const turned = (profile) =>
  new LatheGeometry(
    profile.map(([radius, height]) => new Vector2(radius, height)),
    20,
  );

const SWORD = [
  [-0.06, 0.36],
  [0.06, 0.36],
  [0.085, 0.82],
  [0, 1.02],
  [-0.085, 0.82],
];

/** @type {import("../scene/types.js").Model["shapes"]} */
export const SOLIDS = {
  base0: () => part(drum(0.31, 0.35, 0.12, 28), [0, 0.06, 0]),
  base1: () => part(box(0.64, 0.12, 0.64, 0.03), [0, 0.06, 0]),
  nexus: () =>
    fused(
      part(
        turned([
          [0.27, 0.1],
          [0.24, 0.2],
          [0.13, 0.34],
          [0.11, 0.62],
          [0.2, 0.68],
          [0.17, 0.72],
          [0.27, 0.92],
          [0, 0.88],
        ]),
      ),
      ...around(6, (turn) =>
        part(drum(0, 0.08, 0.24, 5), [0, 1, 0.23], { tilt: 0.3 }).rotateY(turn),
      ),
    ),
  anchor: () =>
    fused(
      part(torus(0.28, 0.07, 2 * QUARTER), [0, 0.45, 0], { roll: 2 * QUARTER }),
      part(drum(0.065, 0.075, 0.66, 10), [0, 0.45, 0]),
      part(box(0.4, 0.1, 0.12, 0.03), [0, 0.68, 0]),
      part(torus(0.09, 0.04), [0, 0.86, 0]),
      ...[-0.28, 0.28].map((x) => part(drum(0, 0.12, 0.18, 8), [x, 0.52, 0])),
    ),
  phantom: () =>
    fused(
      part(drum(0.22, 0.27, 0.36), [0, 0.44, 0]),
      part(ball(0.22, 20), [0, 0.62, 0]),
      ...around(7, (turn) => part(ball(0.1, 8), [0, 0.26, 0.19]).rotateY(turn)),
      ...[-0.085, 0.085].map((x) =>
        part(ball(0.058, 10), [x, 0.68, 0.17], { size: [0.9, 1.3, 1], tint: "#14121f" }),
      ),
    ),
  blade: () =>
    fused(
      part(prism(SWORD, 0.02)),
      part(box(0.025, 0.42, 0.1), [0, 0.62, 0], { tint: "#999" }),
      part(box(0.42, 0.08, 0.13, 0.03), [0, 0.33, 0], { tint: "#c4c4c4" }),
      part(drum(0.05, 0.07, 0.2, 10), [0, 0.2, 0], { tint: "#999" }),
    ),
  crystal: () => part(new OctahedronGeometry(0.5), [0, 0, 0], { size: [0.65, 1, 0.65] }),
  mine: () =>
    fused(
      part(ball(0.17), [0, 0.08, 0], { tint: "#777" }),
      ...around(6, (turn) =>
        part(drum(0, 0.05, 0.16, 6), [0, 0.17, 0.17], { tilt: 1 }).rotateY(turn),
      ),
      part(ball(0.06, 8), [0, 0.26, 0]),
    ),
  tower: () =>
    fused(
      ...[0, 1].flatMap((course) =>
        [-0.23, 0.23].map((offset) =>
          part(box(0.9, 0.25, 0.44, 0.03), [0, 0.13 + 0.26 * course, offset], {
            tint: course ? "#ddd" : "#bbb",
          }).rotateY(course * QUARTER),
        ),
      ),
      ...around(4, (turn) => part(box(0.28, 0.18, 0.28, 0.03), [0.31, 0.6, 0.31]).rotateY(turn)),
    ),
  mesa: () =>
    fused(
      part(box(0.97, 0.14, 0.97, 0.03), [0, 0.07, 0], { tint: "#7d6248" }),
      part(box(0.9, 0.12, 0.9, 0.03), [0, 0.19, 0], { tint: "#a08262" }),
      part(box(0.86, 0.08, 0.86, 0.035), [0, 0.28, 0], { tint: "#5fa866" }),
      part(drum(0, 0.11, 0.3, 6), [-0.33, 0.46, -0.33], { tint: "#2f7a4d" }),
      part(drum(0, 0.08, 0.2, 6), [0.35, 0.41, -0.34], { tint: "#2f7a4d" }),
    ),
  fence: () =>
    fused(
      ...[-0.5, -0.25, 0, 0.25, 0.5].map((x) => part(box(0.035, 0.42, 0.035), [x, 0.21, 0])),
      ...[0.06, 0.4].map((y) => part(box(1, 0.04, 0.04), [0, y, 0])),
    ),
  padlock: () =>
    fused(
      part(box(0.5, 0.38, 0.18, 0.05), [0, 0.19, 0]),
      part(torus(0.15, 0.045), [0, 0.44, 0]),
      part(ball(0.06, 10), [0, 0.23, 0.07], { tint: "#14121f" }),
      part(box(0.05, 0.14, 0.04), [0, 0.15, 0.085], { tint: "#14121f" }),
    ),
};
