/** Cat Laundry in 3D: see `Model` in `../scene/types.js`. */
import * as fx from "../scene/effects.js";
import { QUARTER } from "../scene/shapes.js";
import { SOLIDS } from "./solids.js";
import { SIDE, bringsNewLoad, catsAfterWave, placeOf } from "./view.js";
import { FIGURE_NAMES } from "./words.js";

/** @import { Painter } from "../scene/painter.js" */
/** @import { CreateModel, Livery, Moment, Point } from "../scene/types.js" */
/** @import { View } from "./view.js" */

const PITCH = 1.08;
const WALL_HEIGHT = SIDE * PITCH;
const GAUGE_X = 2.65;
const ENAMEL = fx.tone("#e6eaf7");
const SPIN = fx.tone("#ff3df0");
const FLOOR = [fx.tone("#3a4170"), fx.tone("#272c50")];
const GLOW = fx.tone("#39449a");
const SUDS = fx.tone("#dff4ff");

/** @type {CreateModel<View>} */
export function createModel(_first, liveries) {
  return {
    bounds: [
      [-3.1, -0.15, -0.9],
      [3.1, WALL_HEIGHT + 0.1, 0.9],
    ],
    camera: { tilt: 1.42, turn: 0.2, mostTurn: 1.1 },
    shapes: SOLIDS,
    labels: [],
    paint(painter, moment) {
      paintRoom(painter, moment, liveries);
      for (const cell of moment.view.cells.keys()) paintMachine(painter, moment, liveries, cell);
    },
    duration: (events) =>
      bringsNewLoad(events) || events.some(({ type }) => type === "figure") ? 1500 : 800,
    caption({ lastFigures, finalPhase }, events) {
      const scored = lastFigures.map(({ name, points }) => `${FIGURE_NAMES[name]} +${points}`);
      const phase = finalPhase ? [gettext("Spin Cycle")] : [];
      const load = bringsNewLoad(events) ? [gettext("A new load")] : [];
      return [...phase, ...scored, ...load].join(" · ");
    },
  };
}

/**
 * @param {number} cell
 * @returns {Point}
 */
function doorOf(cell) {
  const { row, column } = placeOf(cell);
  return [(column - (SIDE - 1) / 2) * PITCH, WALL_HEIGHT - (row + 0.56) * PITCH, 0];
}

/**
 * The floor, and a tube for each seat that fills as its score nears the target.
 * @param {Painter} painter
 * @param {Moment<View>} moment
 * @param {Livery[]} liveries
 */
function paintRoom(painter, { view, before, t }, liveries) {
  const glow = view.finalPhase ? fx.dim(SPIN, 0.3) : GLOW;
  painter.light("halo", glow, [0, WALL_HEIGHT / 2, -1.3], { size: 15, tilt: QUARTER });
  for (let across = 0; across < 9; across++) {
    for (let out = 0; out < 3; out++) {
      /** @type {Point} */
      const at = [(across - 4) * 0.7, -0.15, (out - 0.8) * 0.7];
      painter.ground("block", FLOOR[(across + out) % 2], at, { size: [0.69, 0.15, 0.69] });
    }
  }
  liveries.forEach(({ main, accent }, seat) => {
    const [x, full] = [seat ? GAUGE_X : -GAUGE_X, WALL_HEIGHT - 0.5];
    const gained = (view.scores[seat] - before.scores[seat]) * fx.eased(fx.phase(t, 0.5, 1));
    const level = Math.min(1, (before.scores[seat] + gained) / view.target);
    painter.solid("tube", ENAMEL, [x, 0, 0], { size: [0.56, 0.16, 0.56] });
    painter.solid("tube", accent, [x, 0.16 + full, 0], { size: [0.48, 0.1, 0.48] });
    painter.solid("tube", main, [x, 0.15, 0], { size: [0.34, 0.02 + level * full, 0.34] });
    painter.light("tube", fx.dim(SUDS, 0.012), [x, 0.16, 0], { size: [0.44, full, 0.44] });
    if (view.spinCycleAt === null) return;
    const mark = 0.16 + (full * view.spinCycleAt) / view.target;
    painter.neon("hoop", SPIN, [x, mark, 0], { size: [0.48, 1.4, 0.48] });
  });
}

/**
 * The dye runs out from the cat that was picked. Then the figures froth, and are reloaded.
 * A new load does that to every machine, row by row.
 * @param {Painter} painter
 * @param {Moment<View>} moment
 * @param {Livery[]} liveries
 * @param {number} cell
 */
function paintMachine(painter, { view, before, events, t }, liveries, cell) {
  const { lastMove, lastFigures, finalPhase } = view;
  const at = doorOf(cell);
  const { row } = placeOf(cell);
  const isPicked = lastMove?.cell === cell;
  const isInFigure = lastFigures.some(({ cells }) => cells.includes(cell));
  const isMoving = events.some(({ type }) => type === "move");
  const isWet = lastMove !== null && (isPicked || lastMove.touched.includes(cell));
  const isNewLoad = bringsNewLoad(events);
  const washT = lastFigures.length || isNewLoad ? fx.phase(t, 0, 0.5) : t;
  const delay = lastMove ? 0.13 * Math.abs(row - placeOf(lastMove.cell).row) : 0;
  const wash = isMoving && isWet ? fx.eased(fx.phase(washT, delay, delay + 0.6)) : 1;
  const [from, to] = isNewLoad ? [0.45, 0.79].map((at) => at + 0.07 * row) : [0.55, 1];
  const reload = isNewLoad || (isMoving && isInFigure) ? fx.phase(t, from, to) : 1;
  const dyed = catsAfterWave(before.cells, lastMove);
  const cats = wash < 0.5 ? before.cells : reload < 0.5 ? dyed : view.cells;
  const seat = cats[cell] ?? 0;
  const { main } = liveries[seat];

  const stain = lastMove && isWet && !isPicked ? liveries[lastMove.seat].main : ENAMEL;
  const shudder = finalPhase ? 0.03 * Math.sin(cell * 2.4 + 16 * Math.PI * t) : 0;
  painter.solid("machine", fx.mix(ENAMEL, stain, 0.62 * wash), at, { roll: shudder });
  painter.solid("door", main, at);
  const size = 1.08 * (reload < 0.5 ? 1 - (2 * reload) ** 2 : fx.popped(2 * reload - 1));
  const lean = (finalPhase ? 0.45 : 0.1) * Math.sin(cell * 5.1);
  const pose = { size, roll: lean + 2 * Math.PI * wash };
  const cat = fx.moved(at, 0, 0, 0.3 * fx.arch(wash));
  painter.solid(`fur${seat}`, main, cat, pose);
  painter.ground(`face${seat}`, fx.WHITE, cat, pose);
  const whirl = { size: 1.18, roll: cell - 4 * Math.PI * t };
  if (finalPhase) painter.neon("swirl", fx.WHITE, fx.moved(at, 0, 0, 0.04), whirl);
  if (isPicked) painter.neon("ring", liveries[1 - seat].main, at, { size: 1.03 });
  if (view.barred === cell) {
    const size = fx.popped(fx.phase(t, 0.7, 1));
    painter.ground("padlock", fx.WHITE, fx.moved(at, -0.34, -0.3, 0.16), { size });
  }
  if (isNewLoad && reload > 0 && reload < 1) froth(painter, at, cell, reload);
  if (!isInFigure || washT < 1) return;
  painter.neon("ring", fx.GOLD, at, { size: [1, 1, 3] });
  froth(painter, at, cell, reload);
}

/**
 * A few bubbles stay on the door, to show which machines scored.
 * @param {Painter} painter
 * @param {Point} at
 * @param {number} cell
 * @param {number} t
 */
function froth(painter, at, cell, t) {
  for (let bubble = 0; bubble < 12; bubble++) {
    const [angle, swell] = [cell + bubble * 2.4, fx.arch(t)];
    const [x, y] = [Math.cos(angle), Math.sin(angle)].map((way) => way * (0.38 + 0.1 * swell));
    const size = (0.07 + 0.025 * (bubble % 4)) * ((y < -0.15 ? 1 : 0) + 1.6 * swell);
    painter.ground("ball", SUDS, fx.moved(at, x, y, 0.07 + 0.4 * swell), { size });
  }
}
