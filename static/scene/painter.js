import { SHAPES, matrixOf } from "./shapes.js";
import * as THREE from "./three.js";

/** @import { Model, Point, Pose } from "./types.js" */
/** @typedef {(shape: string, colour: THREE.Color, at: Point, pose?: Pose) => void} Put */

const FIRST_CAPACITY = 64;

/** Gathers a frame's shapes, so that all of one shape and finish take a single draw call. */
export class Painter {
  group = new THREE.Group();
  /** @type {Map<string, THREE.BufferGeometry>} */
  #geometries = new Map();
  /** @type {Map<string, THREE.InstancedMesh>} */
  #batches = new Map();
  #finishes = finishes();

  /** Lit, and casts a shadow. */
  solid = this.#putter("solid");
  /** Lit and matt; shadows fall on it. */
  ground = this.#putter("ground");
  /** Lit, and seen through. */
  glass = this.#putter("glass");
  /** As bright in the shade as in the light. */
  neon = this.#putter("neon");
  /** Added to what is behind it, so that black is unseen. */
  light = this.#putter("light");

  /** @param {Model["shapes"]} shapes */
  constructor(shapes) {
    this.shapes = { ...SHAPES, ...shapes };
  }

  /** @param {() => void} paint */
  frame(paint) {
    for (const batch of this.#batches.values()) batch.count = 0;
    paint();
    for (const batch of this.#batches.values()) {
      batch.visible = batch.count > 0;
      batch.instanceMatrix.needsUpdate = true;
      if (batch.instanceColor) batch.instanceColor.needsUpdate = true;
    }
  }

  dispose() {
    const held = [this.#batches.values(), this.#geometries.values(), Object.values(this.#finishes)];
    for (const things of held) for (const thing of things) thing.dispose();
  }

  /**
   * @param {keyof ReturnType<typeof finishes>} finish
   * @returns {Put}
   */
  #putter(finish) {
    return (shape, colour, at, pose = {}) => {
      if (pose.size === 0) return;
      const batch = this.#batchWithRoom(shape, finish);
      batch.setMatrixAt(batch.count, matrixOf(at, pose));
      batch.setColorAt(batch.count++, colour);
    };
  }

  /**
   * @param {string} shape
   * @param {keyof ReturnType<typeof finishes>} finish
   */
  #batchWithRoom(shape, finish) {
    const key = `${finish} ${shape}`;
    const old = this.#batches.get(key);
    if (old && old.count < old.instanceMatrix.count) return old;
    const geometry = this.#geometries.get(shape) ?? this.shapes[shape]();
    const capacity = old ? 2 * old.count : FIRST_CAPACITY;
    const batch = new THREE.InstancedMesh(geometry, this.#finishes[finish], capacity);
    batch.instanceColor = new THREE.InstancedBufferAttribute(new Float32Array(3 * capacity), 3);
    batch.count = old?.count ?? 0;
    batch.frustumCulled = false;
    batch.castShadow = finish === "solid";
    batch.receiveShadow = true;
    batch.renderOrder = finish === "light" ? 1 : 0;
    if (old) {
      batch.instanceMatrix.array.set(old.instanceMatrix.array);
      batch.instanceColor.array.set(old.instanceColor?.array ?? []);
      old.removeFromParent().dispose();
    }
    this.#geometries.set(shape, geometry);
    this.#batches.set(key, batch);
    this.group.add(batch);
    return batch;
  }
}

function finishes() {
  const tinted = { vertexColors: true };
  const clear = { ...tinted, transparent: true, depthWrite: false };
  const glossy = { shininess: 55, specular: "#555" };
  return {
    solid: new THREE.MeshPhongMaterial({ ...tinted, ...glossy }),
    ground: new THREE.MeshPhongMaterial({ ...tinted, shininess: 8, specular: "#161616" }),
    glass: new THREE.MeshPhongMaterial({ ...clear, ...glossy, opacity: 0.42 }),
    neon: new THREE.MeshBasicMaterial(tinted),
    light: new THREE.MeshBasicMaterial({
      ...clear,
      blending: THREE.AdditiveBlending,
      side: THREE.DoubleSide,
      forceSinglePass: true,
    }),
  };
}
