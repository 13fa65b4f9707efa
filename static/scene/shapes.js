/** Shapes that any game may use, and the means to make more. Each is about one unit across. */
import * as THREE from "./three.js";

/** @import { Point, Pose } from "./types.js" */

export const QUARTER = Math.PI / 2;

const posed = new THREE.Object3D();
posed.rotation.order = "YXZ";

/**
 * The matrix is used again by the next call.
 * @param {Point} at
 * @param {Pose} pose
 */
export function matrixOf(at, { size = 1, turn = 0, tilt = 0, roll = 0 }) {
  posed.position.set(...at);
  if (typeof size === "number") posed.scale.setScalar(size);
  else posed.scale.set(...size);
  posed.rotation.set(tilt, turn, roll);
  posed.updateMatrix();
  return posed.matrix;
}

/**
 * A geometry, put in place and ready to be fused with others.
 * @param {THREE.BufferGeometry} geometry
 * @param {Point} [at]
 * @param {Pose & {tint?: string | ((point: THREE.Vector3) => number)}} [pose] `tint` is
 *   multiplied by the colour in which the shape is painted: a colour, or each point's brightness
 */
export function part(geometry, at = [0, 0, 0], { tint = "#fff", ...pose } = {}) {
  const made = geometry.index ? geometry.toNonIndexed() : geometry;
  made.deleteAttribute("uv").applyMatrix4(matrixOf(at, pose));
  const { position } = made.attributes;
  const colours = new THREE.Float32BufferAttribute(position.count * 3, 3);
  const [colour, point] = [new THREE.Color(), new THREE.Vector3()];
  if (typeof tint === "string") colour.set(tint);
  for (let index = 0; index < position.count; index++) {
    if (typeof tint !== "string")
      colour.setScalar(tint(point.fromBufferAttribute(position, index)));
    colours.setXYZ(index, colour.r, colour.g, colour.b);
  }
  return made.setAttribute("color", colours);
}

/** @param {...THREE.BufferGeometry} parts */
export const fused = (...parts) => THREE.mergeGeometries(parts);

/** @type {(width: number, height: number, depth: number, radius?: number) => THREE.BufferGeometry} */
export const box = (width, height, depth, radius = 0) =>
  radius
    ? new THREE.RoundedBoxGeometry(width, height, depth, 1, radius)
    : new THREE.BoxGeometry(width, height, depth);

/** @type {(radius: number, sides?: number) => THREE.BufferGeometry} */
export const ball = (radius, sides = 14) => new THREE.SphereGeometry(radius, sides, sides * 0.7);

/** @type {(top: number, bottom: number, height: number, sides?: number) => THREE.BufferGeometry} */
export const drum = (top, bottom, height, sides = 20) =>
  new THREE.CylinderGeometry(top, bottom, height, sides);

/** @type {(radius: number, tube: number, arc?: number) => THREE.BufferGeometry} it stands upright */
export const torus = (radius, tube, arc) => new THREE.TorusGeometry(radius, tube, 8, 28, arc);

/**
 * An upright outline, made thick and given a bevel.
 * @param {number[][]} outline
 * @param {number} depth
 * @param {number[][]} [hole]
 */
export function prism(outline, depth, hole) {
  const points = (/** @type {number[][]} */ pairs) => pairs.map(([x, y]) => new THREE.Vector2(x, y));
  const shape = new THREE.Shape(points(outline));
  if (hole) shape.holes.push(new THREE.Path(points(hole)));
  const bevel = { bevelSize: 0.03, bevelThickness: 0.03, bevelSegments: 2 };
  return new THREE.ExtrudeGeometry(shape, { depth, ...bevel }).translate(0, 0, -depth / 2);
}

/** @type {<Made>(count: number, make: (angle: number, index: number) => Made) => Made[]} */
export const around = (count, make) =>
  Array.from({ length: count }, (_, index) => make((2 * Math.PI * index) / count, index));

/** @param {number} y */
const fadingUp = (y) => Math.max(0, 1 - y) ** 3;

/** @type {Record<string, () => THREE.BufferGeometry>} */
export const SHAPES = {
  cube: () => part(box(1, 1, 1), [0, 0.5, 0]),
  block: () => part(box(1, 1, 1, 0.06), [0, 0.5, 0]),
  ball: () => part(ball(0.5, 20)),
  spark: () => part(new THREE.OctahedronGeometry(0.5)),
  hoop: () => part(new THREE.TorusGeometry(0.5, 0.022, 6, 40), [0, 0, 0], { tilt: QUARTER }),
  frame: () =>
    fused(
      ...around(4, (turn) =>
        part(box(1.03, 0.03, 0.03), [Math.sin(turn) / 2, 0, Math.cos(turn) / 2], { turn }),
      ),
    ),
  halo: () =>
    part(new THREE.RingGeometry(0, 0.5, 32, 8), [0, 0, 0], {
      tilt: -QUARTER,
      tint: (point) => Math.max(0, 1 - 2 * point.length()) ** 2.2,
    }),
  beam: () =>
    part(new THREE.CylinderGeometry(0.5, 0.5, 1, 24, 6, true), [0, 0.5, 0], {
      tint: ({ y }) => fadingUp(y),
    }),
  curtain: () =>
    part(new THREE.CylinderGeometry(Math.SQRT1_2, Math.SQRT1_2, 1, 4, 6, true), [0, 0.5, 0], {
      turn: QUARTER / 2,
      tint: ({ y }) => fadingUp(y),
    }),
};
