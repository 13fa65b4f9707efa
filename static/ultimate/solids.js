/** Ultimate's shapes for the 3D view. A seat's marker lies on a cell that is one unit wide. */
import { QUARTER, around, ball, box, drum, fused, part, prism, torus } from "../scene/shapes.js";

/** @type {(sides: number, radius: number, start: number) => number[][]} */
const polygon = (sides, radius, start) =>
  around(sides, (angle) => [radius * Math.sin(angle + start), radius * Math.cos(angle + start)]);

const LYING = { tilt: -QUARTER };
const BOLT = [
  [0.12, 0.5],
  [-0.28, -0.08],
  [-0.03, -0.08],
  [-0.12, -0.5],
  [0.28, 0.1],
  [0.03, 0.1],
];

/** @type {import("../scene/types.js").Model["shapes"]} */
export const SOLIDS = {
  seat0: () =>
    fused(
      ...[1, -1].map((way) =>
        part(box(0.82, 0.24, 0.2, 0.06), [0, 0.12, 0], { turn: (way * QUARTER) / 2 }),
      ),
    ),
  seat1: () => part(torus(0.26, 0.105), [0, 0.125, 0], { ...LYING, size: [1, 1, 1.2] }),
  seat2: () => part(prism(polygon(3, 0.38, 0), 0.18, polygon(3, 0.19, 0)), [0, 0.12, 0.08], LYING),
  seat3: () =>
    part(
      prism(polygon(4, 0.39, QUARTER / 2), 0.18, polygon(4, 0.23, QUARTER / 2)),
      [0, 0.12, 0],
      LYING,
    ),
  clamp: () =>
    fused(
      part(box(0.92, 0.14, 0.92, 0.04), [0, 0.07, 0], { tint: "#8d93a8" }),
      ...polygon(4, 0.54, QUARTER / 2).map(([x, z]) =>
        part(drum(0.06, 0.085, 0.36, 6), [x, 0.22, z], { tint: "#ffd25e" }),
      ),
    ),
  wall: () =>
    fused(
      ...[-0.24, 0.24].flatMap((offset) => [
        part(box(0.94, 0.26, 0.46, 0.03), [0, 0.13, offset], { tint: "#c9c9c9" }),
        part(box(0.46, 0.26, 0.94, 0.03), [offset, 0.4, 0]),
      ]),
    ),
  query: () =>
    fused(
      part(torus(0.13, 0.045, 3 * QUARTER), [0, 0.42, 0], { roll: -QUARTER }),
      part(drum(0.045, 0.045, 0.14, 8), [0, 0.25, 0]),
      part(ball(0.055, 8), [0, 0.08, 0]),
    ),
  hook: () =>
    fused(
      part(torus(0.12, 0.04, 2 * QUARTER), [-0.04, 0.17, 0], { roll: 2 * QUARTER }),
      part(drum(0.04, 0.04, 0.36, 8), [0.08, 0.35, 0]),
      part(drum(0, 0.08, 0.16, 8), [-0.16, 0.24, 0]),
    ),
  bomb: () =>
    fused(
      part(ball(0.42, 20), [0, 0.5, 0], { size: [1, 1.3, 1] }),
      part(drum(0.428, 0.428, 0.16), [0, 0.5, 0], { tint: "#222" }),
      ...around(2, (_, index) =>
        part(box(0.72, 0.34, 0.05), [0, 1.12, 0], { turn: (index + 0.5) * QUARTER, tint: "#666" }),
      ),
    ),
  pointer: () =>
    fused(part(drum(0.26, 0, 0.4, 4), [0, 0.2, 0]), part(box(0.14, 0.3, 0.14), [0, 0.55, 0])),
  chevron: () =>
    fused(
      ...[1, -1].flatMap((way) =>
        [-0.12, 0.1].map((z) =>
          part(box(0.06, 0.02, 0.34), [-0.1 * way, 0.01, z], { turn: (way * QUARTER) / 2 }),
        ),
      ),
    ),
  bolt: () => part(prism(BOLT, 0.06), [0, 0.5, 0]),
  cage: () =>
    fused(
      ...around(4, (turn) => [
        ...[-1.5, -1, -0.5, 0, 0.5, 1].map((along) =>
          part(drum(0.03, 0.03, 0.6, 6), [along, 0.3, 1.5]).rotateY(turn),
        ),
        part(box(3.08, 0.07, 0.07), [0, 0.6, 1.5]).rotateY(turn),
      ]).flat(),
    ),
};
