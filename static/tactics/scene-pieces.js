/** The armies in 3D, and what an action does to them. */
import * as fx from "../scene/effects.js";
import { onSquare } from "./scene-ground.js";
import { SIDE, keyOf, piecesIn, typeOf } from "./view.js";

/** @import { GameEvent } from "../game/types.js" */
/** @import { Painter } from "../scene/painter.js" */
/** @import { Livery, Moment, Point, Pose } from "../scene/types.js" */
/** @import { Piece, View } from "./view.js" */

const SHIELD = fx.tone("#8fe3ff");
const BASE = fx.tone("#15172a");
export const IMPACT_AT = 0.45;

/**
 * @param {Painter} painter
 * @param {Moment<View>} moment
 * @param {Livery[]} liveries
 */
export function paintArmies(painter, { view, before, events, t }, liveries) {
  const [were, are] = [before, view].map(
    (each) => new Map(piecesIn(each).map((piece) => [keyOf(piece), piece])),
  );
  const after = fx.phase(t, IMPACT_AT, 1);
  for (const [key, piece] of new Map([...were, ...are])) {
    const own = events.filter(({ seat, piece: id }) => keyOf({ seat, id }) === key);
    const [move, hit, death] = ["move", "hit", "death"].map((kind) =>
      own.find(({ type }) => type === kind),
    );
    let at = move ? travelling(view, move, piece.pos, t) : onSquare(view, piece.pos);
    /** @type {Pose & {size: number}} */
    const pose = { size: were.has(key) ? 1 : fx.popped(fx.phase(t, 0, 0.6)) };
    if (!are.has(key)) pose.size = 1 - (death ? after ** 2 : fx.phase(t, 0.1, 0.6));
    if (hit) pose.roll = death ? 5 * after : 0.35 * Math.sin(18 * after) * (1 - after);
    if (death) at = fx.between(at, fx.moved(at, -0.9, 0.4, -0.6), after, 1.3);
    const shown = t < IMPACT_AT ? (were.get(key) ?? piece) : piece;
    putPiece(painter, shown, liveries[piece.seat], at, pose);
  }
  before.lost.forEach((ids, seat) => {
    const way = seat ? -1 : 1;
    ids.forEach((id, index) => {
      /** @type {Point} */
      const at = [SIDE / 2 + 0.3, 0, way * (3.6 - 0.55 * index)];
      painter.solid(typeOf(id), fx.dim(liveries[seat].main, 0.45), at, { size: 0.55 });
    });
  });
}

/**
 * Out to where it got, and on to where it was left: back again, or beyond a teleporter.
 * @param {View} view
 * @param {GameEvent} move
 * @param {string} known where it is, or was last seen
 * @param {number} t
 */
function travelling(view, { piece, from, reached, to }, known, t) {
  const [start, turn, end] = [from, reached ?? to, to].map((square) =>
    onSquare(view, square ?? known),
  );
  const hop = { phantom: 1.1, blade: 0.05 }[typeOf(piece)] ?? 0.35;
  if (t < IMPACT_AT) return fx.between(start, turn, fx.eased(t / IMPACT_AT), hop);
  if (!reached || reached === to) return end;
  return fx.between(turn, end, fx.eased(fx.phase(t, IMPACT_AT, 0.9)), to === from ? 0.4 : 2);
}

/**
 * @param {Painter} painter
 * @param {Piece} piece
 * @param {Livery} livery
 * @param {Point} at
 * @param {Pose & {size: number}} pose
 */
function putPiece(painter, { seat, id, hp, shield }, { main, accent }, at, pose) {
  const { size } = pose;
  painter.solid(`base${seat}`, fx.mix(BASE, main, 0.22), at, pose);
  painter.solid(typeOf(id), main, at, pose);
  if (pose.roll && size < 1) return;
  if (id === "nexus")
    painter.solid("crystal", accent, fx.moved(at, 0, 1.1 * size), { size: 0.36 * size });
  for (let pip = 0; pip < hp; pip++) {
    const place = fx.moved(at, 0.15 * (pip - (hp - 1) / 2), 0.13, 0.35);
    painter.neon("ball", fx.WHITE, place, { size: 0.11 * size });
  }
  if (!shield) return;
  const middle = fx.moved(at, 0, 0.52);
  painter.light("ball", fx.dim(SHIELD, 0.022), middle, { size: [size, 1.45 * size, size] });
  painter.neon("hoop", SHIELD, middle, { size });
}

/**
 * @param {Painter} painter
 * @param {Moment<View>} moment
 * @param {Livery[]} liveries
 */
export function paintEvents(painter, { view, events, t }, liveries) {
  const after = fx.phase(t, IMPACT_AT, 1);
  for (const { type, seat, square, to } of events) {
    const where = type === "teleport" ? to : square;
    if (!where) continue;
    const [at, { main }] = [onSquare(view, where), liveries[seat]];
    if (type === "explosion") fx.blast(painter, at, after, 1.2);
    else if (type === "hit") fx.sparks(painter, fx.GOLD, fx.moved(at, 0, 0.4), after, 0.9);
    else if (type === "death") fx.sparks(painter, main, fx.moved(at, 0, 0.3), after, 1.8);
    else if (type === "lockdown") fx.ripple(painter, main, at, t, 2.2);
    else fx.ripple(painter, type === "shield" ? SHIELD : main, at, after, 1.3);
  }
}
