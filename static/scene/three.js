// Every import of three.js, which scripts/vendor.py puts in place. Its types are in three.d.ts.
export * from "../vendor/three/three.module.js";
export { OrbitControls } from "../vendor/three/OrbitControls.js";
export { RoundedBoxGeometry } from "../vendor/three/RoundedBoxGeometry.js";
export { mergeGeometries } from "../vendor/three/BufferGeometryUtils.js";
