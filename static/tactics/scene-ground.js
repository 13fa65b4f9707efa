/** The field in 3D: terrain, nodes, mines, lockdown, fog, and the trails of the last actions. */
import * as fx from "../scene/effects.js";
import { QUARTER } from "../scene/shapes.js";
import { Facing, SIDE, minesIn, nodesIn, piecesIn, teleporterPairsIn } from "./view.js";

/** @import { Painter } from "../scene/painter.js" */
/** @import { Livery, Point } from "../scene/types.js" */
/** @import { View } from "./view.js" */

const TILES = [fx.tone("#4a527f"), fx.tone("#363d64")];
const FOG = fx.tone("#14172b");
const STONE = fx.tone("#9498ad");
const PORTALS = [fx.tone("#5cc8ff"), fx.tone("#f08cff")];
const UNCLAIMED = fx.tone("#eef0fb");
const FACING = new Facing(false);
const TILE_TOP = 0.12;
const HILL_TOP = TILE_TOP + 0.32;

/**
 * Where a piece stands on that square.
 * @param {View} view
 * @param {string} square
 * @returns {Point}
 */
export function onSquare(view, square) {
  const { x, y } = FACING.placeOf(square);
  const height = view.terrain.highGround.includes(square) ? HILL_TOP : TILE_TOP;
  return [x - (SIDE - 1) / 2, height, y - (SIDE - 1) / 2];
}

/**
 * @param {Painter} painter
 * @param {View} view
 */
export function paintTerrain(painter, view) {
  const { walls, highGround } = view.terrain;
  for (let cell = 0; cell < SIDE * SIDE; cell++) {
    const square = FACING.squareAt(cell);
    const [x, , z] = onSquare(view, square);
    const tile = TILES[(cell + Math.floor(cell / SIDE)) % 2];
    const colour = view.watched?.includes(square) === false ? fx.mix(tile, FOG, 0.82) : tile;
    painter.ground("block", colour, [x, 0, z], { size: [0.97, TILE_TOP, 0.97] });
    if (walls.includes(square)) painter.solid("tower", STONE, [x, TILE_TOP, z]);
    if (highGround.includes(square)) painter.solid("mesa", fx.WHITE, [x, TILE_TOP, z]);
  }
  teleporterPairsIn(view).forEach((squares, pair) => {
    for (const square of squares) {
      const [at, colour] = [fx.moved(onSquare(view, square), 0, 0.02), PORTALS[pair % 2]];
      for (const size of pair % 2 ? [0.84, 0.56, 0.28] : [0.84, 0.46])
        painter.neon("hoop", colour, at, { size });
      painter.light("beam", fx.dim(colour, 0.3), at, { size: [0.84, 0.9, 0.84] });
    }
  });
}

/**
 * @param {Painter} painter
 * @param {View} view
 * @param {Livery[]} liveries
 */
export function paintHoldings(painter, view, liveries) {
  const occupied = piecesIn(view).map(({ pos }) => pos);
  for (const [square, owner] of nodesIn(view)) {
    const at = onSquare(view, square);
    const colour = owner === null ? UNCLAIMED : liveries[owner].main;
    painter.neon("frame", colour, at, { size: [0.9, 2, 0.9] });
    painter.light("halo", fx.dim(colour, 0.22), fx.moved(at, 0, 0.02), { size: 1.5 });
    if (owner !== null)
      painter.light("curtain", fx.dim(colour, 0.1), at, { size: [0.9, 0.8, 0.9] });
    const isUnder = occupied.includes(square);
    const crystal = isUnder ? fx.moved(at, 0.38, 0.25, -0.38) : fx.moved(at, 0, 0.48);
    painter.solid("crystal", colour, crystal, { size: isUnder ? 0.36 : 0.66, turn: 0.5 });
  }
  for (const [square, seat] of minesIn(view))
    painter.solid("mine", liveries[seat].main, onSquare(view, square));
  view.lockdownZones.forEach((squares, seat) => {
    if (squares.length) paintLockdown(painter, view, seat, liveries[seat].main);
  });
}

/**
 * One fence round the whole zone, with a padlock on its near corner.
 * @param {Painter} painter
 * @param {View} view
 * @param {number} seat
 * @param {Livery["main"]} colour
 */
function paintLockdown(painter, view, seat, colour) {
  const places = view.lockdownZones[seat].map((square) => onSquare(view, square));
  const [[left, right], [far, near]] = [0, 2].map((axis) =>
    [Math.min, Math.max].map((end) => end(...places.map((place) => place[axis]))),
  );
  const out = 0.5 - 0.07 * seat;
  /** @type {(x: number, z: number, turn: number) => void} */
  const fence = (x, z, turn) => painter.neon("fence", colour, [x, TILE_TOP, z], { turn });
  for (let x = left; x <= right; x++) for (const z of [far - out, near + out]) fence(x, z, 0);
  for (let z = far; z <= near; z++) for (const x of [left - out, right + out]) fence(x, z, QUARTER);
  for (const at of places) painter.light("cube", fx.dim(colour, 0.025), at, { size: [1, 0.02, 1] });
  painter.solid("padlock", colour, [seat ? right + out : left - out, 0.5, near + out], { tilt: -0.5 });
}

/**
 * @param {Painter} painter
 * @param {View} view
 * @param {Livery[]} liveries
 */
export function paintTrails(painter, view, liveries) {
  for (const { seat, from, to, hit } of view.lastActions) {
    const end = hit ?? to;
    if (!from || !end) continue;
    const [start, finish] = [onSquare(view, from), onSquare(view, end)];
    const dots = Math.round(5 * Math.hypot(start[0] - finish[0], start[2] - finish[2]));
    for (let dot = 0; dot < dots; dot++) {
      const at = fx.moved(fx.between(start, finish, dot / dots), 0, 0.03);
      painter.neon("spark", liveries[seat].main, at, { size: dot ? 0.09 : 0.2 });
    }
  }
}
