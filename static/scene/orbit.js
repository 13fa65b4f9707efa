import * as THREE from "./three.js";

/** @import { Model } from "./types.js" */

const FIELD_OF_VIEW = 32;
const KEY_TURN = Math.PI / 18;
const KEY_ZOOM = 0.85;
const FILL = 0.95;
const LOWEST_TILT = 1.52;

/** The camera: it starts where the whole board fits, and circles it by drag, wheel, pinch or key. */
export class Orbit {
  camera = new THREE.PerspectiveCamera(FIELD_OF_VIEW);
  #fitted = 0;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Model} model
   * @param {() => void} onChange
   */
  constructor(canvas, { bounds, camera }, onChange) {
    this.home = camera;
    this.box = new THREE.Box3(new THREE.Vector3(...bounds[0]), new THREE.Vector3(...bounds[1]));
    this.centre = this.box.getCenter(new THREE.Vector3());
    this.radius = this.box.getSize(new THREE.Vector3()).length() / 2;
    Object.assign(this.camera, { near: this.radius / 10, far: this.radius * 30 });
    this.controls = Object.assign(new THREE.OrbitControls(this.camera, canvas), {
      minDistance: Math.min(8, 1.5 * this.radius),
      maxDistance: 8 * this.radius,
      maxPolarAngle: LOWEST_TILT,
      minAzimuthAngle: -(camera.mostTurn ?? Infinity),
      maxAzimuthAngle: camera.mostTurn ?? Infinity,
      maxTargetRadius: this.radius,
      screenSpacePanning: false,
    });
    this.controls.cursor.copy(this.centre);
    this.controls.target.copy(this.centre);
    this.controls.addEventListener("change", onChange);
  }

  /**
   * Keeps the reader's own angle and zoom, if they have chosen one.
   * @param {number} width
   * @param {number} height
   * @param {number} covered how much of the top lies under the players' cards
   */
  fit(width, height, covered) {
    this.camera.aspect = width / height;
    this.camera.clearViewOffset();
    const [was, probe] = [this.#fitted, this.camera.clone()];
    const room = 2 * FILL * (1 - covered / height);
    let seen = this.#seenFrom(probe, (this.#fitted = 1.5 * this.radius));
    const isCut = () => Math.max(seen.max.x, -seen.min.x) > FILL || seen.max.y - seen.min.y > room;
    while (isCut() && this.#fitted < this.controls.maxDistance)
      seen = this.#seenFrom(probe, (this.#fitted *= 1.01));
    const tooHigh = ((seen.max.y + seen.min.y) * height) / 4 + covered / 2;
    this.camera.setViewOffset(width, height, 0, -tooHigh, width, height);
    if (was) this.controls.dollyIn(this.#fitted / was);
    else this.recentre();
  }

  recentre() {
    this.controls.target.copy(this.centre);
    this.#place(this.camera, this.#fitted);
    this.controls.update();
  }

  /**
   * @param {string} key
   * @returns {boolean} whether it is one of the camera's
   */
  press(key) {
    const { controls } = this;
    /** @type {Record<string, () => void>} */
    const keys = {
      a: () => controls.rotateLeft(KEY_TURN),
      d: () => controls.rotateLeft(-KEY_TURN),
      w: () => controls.rotateUp(KEY_TURN),
      s: () => controls.rotateUp(-KEY_TURN),
      "+": () => controls.dollyIn(KEY_ZOOM),
      "=": () => controls.dollyIn(KEY_ZOOM),
      "-": () => controls.dollyOut(KEY_ZOOM),
      0: () => this.recentre(),
    };
    if (!Object.hasOwn(keys, key)) return false;
    keys[key]();
    return true;
  }

  /**
   * @param {THREE.Camera} camera
   * @param {number} distance
   */
  #place(camera, distance) {
    camera.position.setFromSphericalCoords(distance, this.home.tilt, this.home.turn);
    camera.position.add(this.centre);
    camera.lookAt(this.centre);
    camera.updateMatrixWorld();
  }

  /**
   * Where the board falls on a screen that runs from -1 to 1.
   * @param {THREE.Camera} probe
   * @param {number} distance
   */
  #seenFrom(probe, distance) {
    this.#place(probe, distance);
    const { min, max } = this.box;
    const corners = [min.x, max.x].flatMap((x) =>
      [min.y, max.y].flatMap((y) => [min.z, max.z].map((z) => new THREE.Vector3(x, y, z))),
    );
    return new THREE.Box3().setFromPoints(corners.map((corner) => corner.project(probe)));
  }
}
