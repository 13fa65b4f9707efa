/** What surrounds any board: the night, the lamps, and the writing on its rim. */
import { html } from "../js/dom.js";
import * as THREE from "./three.js";

/** @import { Model } from "./types.js" */

const NIGHT = "#0a0c19";
const SHADOW_PIXELS = Math.min(innerWidth, innerHeight) < 600 ? 1024 : 2048;
const LABEL_PIXELS = 1024;

/**
 * @param {THREE.Vector3} centre
 * @param {number} radius of all that is to be lit
 */
export function litScene(centre, radius) {
  const key = new THREE.DirectionalLight("#fff3e2", 2.5);
  key.position.set(-0.8, 1.55, 1.3).multiplyScalar(radius).add(centre);
  key.target.position.copy(centre);
  key.castShadow = true;
  key.shadow.mapSize.setScalar(SHADOW_PIXELS);
  Object.assign(key.shadow, { normalBias: radius / 300, radius: 3, intensity: 0.85 });
  const reach = { left: -radius, right: radius, top: radius, bottom: -radius };
  Object.assign(key.shadow.camera, reach, { near: radius / 2, far: 4 * radius });
  const rim = new THREE.DirectionalLight("#9db4ff", 1.1);
  rim.position.set(1, 0.8, -1);
  const scene = new THREE.Scene();
  scene.background = new THREE.Color(NIGHT);
  return scene.add(key, key.target, rim, new THREE.HemisphereLight("#dfe6ff", "#77708f", 1.3));
}

/**
 * All the labels, as one picture that lies on the ground.
 * @param {Model} model
 */
export function labelSheet({ labels, bounds }) {
  const width = 2 * Math.max(bounds[1][0], bounds[1][2]);
  const canvas = html("canvas", { width: LABEL_PIXELS, height: LABEL_PIXELS });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const scale = LABEL_PIXELS / width;
  Object.assign(pen, {
    font: `700 ${(0.17 + width / 80) * scale}px system-ui, sans-serif`,
    fillStyle: "#aab1d8",
    textAlign: "center",
    textBaseline: "middle",
  });
  for (const { text, x, z } of labels)
    pen.fillText(text, (x + width / 2) * scale, (z + width / 2) * scale);
  const map = new THREE.CanvasTexture(canvas);
  Object.assign(map, { colorSpace: THREE.SRGBColorSpace, anisotropy: 4 });
  return new THREE.Mesh(
    new THREE.PlaneGeometry(width, width).rotateX(-Math.PI / 2).translate(0, 0.01, 0),
    new THREE.MeshBasicMaterial({ map, transparent: true, depthWrite: false }),
  );
}
