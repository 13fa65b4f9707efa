/** The position in 3D: cells, markers, sealed macros and scoring lines, each on its way there. */
import * as fx from "../scene/effects.js";
import { STEPS } from "./geometry.js";
import { LID_TOP, TILE_TOP } from "./scene-layout.js";
import { lookOf, traitOf } from "./view.js";

/** @import { Painter } from "../scene/painter.js" */
/** @import { Moment, Point, Pose } from "../scene/types.js" */
/** @import { Layout } from "./scene-layout.js" */
/** @import { Piece, View } from "./view.js" */
/** @typedef {(painter: Painter, layout: Layout, moment: Moment<View>) => void} Layer */

const TILE = fx.tone("#424a78");
const JAMMED_TILE = fx.tone("#17102b");
const LID = fx.tone("#1d2038");
const STONE = fx.tone("#8b8fa6");
const CLOSED = fx.tone("#4b4f66");
export const BLAST_AT = 0.35;

/** @param {number} t a lid comes up once the move that seals its macro has landed */
const sealing = (t) => fx.phase(t, 0.55, 1);

/** @type {Layer} */
export function paintMacros(painter, layout, { view, before, t }) {
  const { lastMove, deadZones, toMove } = view;
  view.macros.forEach((standing, macro) => {
    const was = before.macros[macro];
    if (standing !== null) lid(painter, layout, macro, standing, standing === was ? 1 : sealing(t));
    else if (was !== null && t < BLAST_AT) lid(painter, layout, macro, was, 1);
    if (standing !== null && standing === was) return;
    const ground = toMove !== null && macro in deadZones ? JAMMED_TILE : TILE;
    for (const cell of layout.cellsOf(macro)) {
      const mover = lastMove?.cells.includes(cell) && layout.liveries[lastMove.seat];
      const colour = mover ? fx.mix(ground, mover.main, 0.16) : ground;
      painter.ground("block", colour, layout.onCell(cell, 0), { size: [0.94, TILE_TOP, 0.94] });
      if (mover)
        painter.neon("frame", mover.accent, layout.onCell(cell), { size: [0.92, 1, 0.92] });
    }
  });
  for (const { seat, macros } of view.lines) {
    const isOld = before.lines.some((line) => String(line.macros) === String(macros));
    const [from, , to] = macros.map((macro) => layout.onMacro(macro, LID_TOP + 0.5));
    const drawn = isOld ? 1 : fx.phase(t, 0.7, 1);
    const colour = fx.mix(layout.liveries[seat].main, fx.WHITE, 0.55);
    if (drawn) fx.stripe(painter, colour, from, fx.between(from, to, drawn), 0.2);
  }
}

/**
 * @param {Painter} painter
 * @param {Layout} layout
 * @param {number} macro
 * @param {number | "closed"} standing
 * @param {number} risen from 0 to 1
 */
function lid(painter, layout, macro, standing, risen) {
  if (!risen) return;
  const height = LID_TOP * fx.eased(risen);
  const [foot, top] = [layout.onMacro(macro, 0), layout.onMacro(macro, height)];
  const livery = standing === "closed" ? null : layout.liveries[standing];
  const colour = livery ? fx.mix(LID, livery.main, 0.13) : CLOSED;
  painter.ground("block", colour, foot, { size: [3, height, 3] });
  if (!livery) return painter.ground("block", STONE, top, { size: [1.4, 0.12 * risen, 0.3] });
  const grown = 2.9 * fx.popped(risen);
  painter.solid(`seat${standing}`, livery.main, top, { size: [grown, 0.6 * grown + 0.01, grown] });
  painter.neon("frame", livery.main, top, { size: [2.76, 1.5, 2.76] });
}

/** @type {Layer} */
export function paintPieces(painter, layout, { view, before, events, t }) {
  const slide = events.find((event) => event.moved);
  /** @type {Map<number, number>} */
  const cameFrom = new Map(slide?.moved.map((/** @type {number[]} */ [from, to]) => [to, from]));
  const lifted = new Set(cameFrom.values());
  const blown = events.find(({ type }) => type === "detonation");
  view.cells.forEach((piece, cell) => {
    const macro = layout.macroOf(cell);
    const isCovered = before.macros[macro] !== null || sealing(t) > 0.6;
    if (view.macros[macro] !== null && isCovered) return;
    const [at, from] = [layout.onCell(cell), cameFrom.get(cell)];
    const was = lifted.has(cell) ? null : before.cells[cell];
    /** @type {(piece: Piece, at: Point, pose?: Pose) => void} */
    const put = (...marker) => putPiece(painter, layout, ...marker);
    if (piece && slide && from !== undefined) {
      put(piece, sliding(layout, slide, from, cell, t));
    } else if (piece && was && lookOf(was) !== lookOf(piece)) {
      const flip = fx.eased(fx.phase(t, 0.15, 0.65));
      const pose = { roll: 4 * Math.PI * flip };
      put(flip < 0.5 ? was : piece, fx.between(at, at, flip, 1.1), pose);
    } else if (piece) {
      const fall = was ? 1 : fx.phase(t, 0, 0.3);
      put(piece, fx.moved(at, 0, 2.5 * (1 - fall ** 2)), { size: Math.min(1, 3 * fall) });
    } else if (was && blown?.cells.includes(cell)) {
      const [flight, [x, , z]] = [fx.phase(t, BLAST_AT, 1), layout.onMacro(blown.macro)];
      const away = fx.moved(at, 3 * (at[0] - x), 2, 3 * (at[2] - z));
      const pose = { size: 1 - flight ** 2, tilt: 9 * flight, roll: (cell % 7) * flight };
      put(was, fx.between(at, away, flight, 2.5), pose);
    } else if (was) put(was, at, { size: 1 - fx.phase(t, 0.2, 0.6), turn: 5 * t });
  });
}

/**
 * @param {Layout} layout
 * @param {import("../game/types.js").GameEvent} slide
 * @param {number} from
 * @param {number} to
 * @param {number} t
 */
function sliding(layout, { type, direction }, from, to, t) {
  const [start, end] = [layout.onCell(from), layout.onCell(to)];
  if (type === "gravity") {
    const landed = fx.between(start, end, fx.phase(t, 0.1, 0.5) ** 2);
    return fx.moved(landed, 0, 0.25 * fx.arch(fx.phase(t, 0.5, 0.64)));
  }
  const wraps = layout.shifted(from, STEPS[direction]) === from;
  return fx.between(start, end, fx.eased(fx.phase(t, 0.1, 0.55)), wraps ? 2.5 : 0);
}

/**
 * @param {Painter} painter
 * @param {Layout} layout
 * @param {Piece} piece
 * @param {Point} at
 * @param {Pose} [pose]
 */
function putPiece(painter, layout, piece, at, pose = {}) {
  if (piece.seat === undefined) return painter.solid("wall", STONE, at, pose);
  const [trait, shape] = [traitOf(piece), `seat${piece.seat}`];
  const { main } = layout.liveries[piece.seat];
  const isUnsure = trait === "suspect" || trait === "decoy";
  if (trait === "anchored") painter.solid("clamp", fx.WHITE, at, pose);
  const stands = trait === "anchored" ? fx.moved(at, 0, 0.14) : at;
  (isUnsure ? painter.glass : painter.solid)(shape, main, stands, pose);
  const sign = { size: 1.25 * Number(pose.size ?? 1), tilt: -0.6 };
  if (trait === "suspect") painter.neon("query", fx.WHITE, fx.moved(at, 0, 0.3, 0.1), sign);
  if (trait === "bait") painter.neon("hook", fx.GOLD, fx.moved(at, 0, 0.3, 0.1), sign);
}
