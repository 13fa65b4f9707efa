export * from "three";
export { OrbitControls } from "three/addons/controls/OrbitControls.js";
export { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";
export { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
