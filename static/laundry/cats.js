/** The two cats: one has a round face and stripes; the other, a square face and a white patch. */
import { svg } from "../js/dom.js";

/** @type {(paint: string, d: string) => SVGElement} */
const path = (paint, d) => svg("path", { class: paint, d });
/** @type {(paint: string, cx: number, cy: number, rx: number, ry?: number) => SVGElement} */
const oval = (paint, cx, cy, rx, ry = rx) => svg("ellipse", { class: paint, cx, cy, rx, ry });
/** @type {(make: (side: number) => SVGElement[]) => SVGElement[]} */
const pair = (make) => [-1, 1].flatMap(make);

const TAIL = "M12 30C34 38 45 20 38 5";

const HEADS = [
  () => [
    path("fur rounded", "M-25-12L-24-37L-6-26H6L24-37L25-12Z"),
    path("pink", "M-21-21V-32L-12-26ZM21-21V-32L12-26Z"),
    oval("fur", 0, -8, 28, 22),
    path("stripe", "M0-28V-20M-7-27V-22M7-27V-22M-27-11H-22M27-11H22"),
  ],
  () => [
    path("fur", "M-28-10Q-31-39-23-38Q-15-36-6-27Z"),
    path("pink", "M-24-24Q-25-33-22-33Q-18-32-14-27Z"),
    path("cream", "M28-10Q31-39 23-38Q15-36 6-27Z"),
    path("pink", "M24-24Q25-33 22-33Q18-32 14-27Z"),
    svg("rect", { class: "fur", x: -28, y: -29, width: 56, height: 43, rx: 18 }),
    path("cream", "M5-29H10A18 18 0 0 1 28-11V-5Q19 1 10-3Q2-10 5-29Z"),
  ],
];

const CALM_EYES = [
  () =>
    pair((side) => [oval("ink", side * 11, -9, 4, 5), oval("white", side * 11 + 1.3, -11, 1.6)]),
  () => [path("line bold", "M-18-8Q-13.5-15-9-8"), path("line bold", "M9-8Q13.5-15 18-8")],
];

const MARKINGS = [() => [path("tail rings", TAIL)], () => [oval("cream", 38, 5, 4.6)]];

/** @param {number} seat */
export function cat(seat) {
  const startled = pair((side) => [
    oval("white", side * 11, -10, 7),
    oval("ink", side * 10, -10 + side * 1.5, 3),
  ]);
  return svg(
    "svg",
    { class: "cat", viewBox: "-50 -50 100 100", "data-seat": seat },
    path("tail", TAIL),
    ...MARKINGS[seat](),
    oval("shade", 0, 22, 21, 18),
    oval("fur", 0, 25, 12, 12),
    ...pair((side) => [
      oval("fur", side * 15, 36, 7.5, 6.5),
      oval("pink", side * 15, 37, 3.4, 2.8),
    ]),
    ...HEADS[seat](),
    ...pair((side) => [oval("cream", side * 15, 15, 6, 5), oval("blush", side * 19, 1, 4.5, 3)]),
    svg("g", { class: "calm" }, ...CALM_EYES[seat](), path("line", "M-6 3Q-3 7 0 1Q3 7 6 3")),
    svg("g", { class: "startled" }, ...startled, oval("ink", 0, 6, 3.2, 4)),
    path("ink rounded", "M-2-2H2L0 0Z"),
    path("whiskers", "M-23-2L-36-5M-23 2L-35 5M23-2L36-5M23 2L35 5"),
  );
}

const SILHOUETTES = [
  "M2 13L2.5 2L9 6H15L21.5 2L22 13C22 19 17.5 22 12 22S2 19 2 13Z" +
    "M6.3 13a1.7 2.2 0 1 0 3.4 0a1.7 2.2 0 1 0-3.4 0" +
    "M14.3 13a1.7 2.2 0 1 0 3.4 0a1.7 2.2 0 1 0-3.4 0M10.6 16.5h2.8L12 18.3Z",
  "M2 16V4Q2 1.5 4.5 2.8L9.5 6.5H14.5L19.5 2.8Q22 1.5 22 4V16Q22 22 16 22H8Q2 22 2 16Z" +
    "M5.5 13.6Q8 9.5 10.5 13.6Q8 12.4 5.5 13.6" +
    "M12.7 12.5a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0" +
    "M15 12.5a1.2 1.2 0 1 0 2.4 0a1.2 1.2 0 1 0-2.4 0M10.6 16.8h2.8L12 18.6Z",
];

/** @param {number} seat */
export function emblem(seat) {
  const shape = svg("path", { d: SILHOUETTES[seat], fill: "currentColor", "fill-rule": "evenodd" });
  return svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, shape);
}
