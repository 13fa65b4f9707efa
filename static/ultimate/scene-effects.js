/** What is in force on a macro, and the fireworks of an action, in 3D. */
import * as fx from "../scene/effects.js";
import { conditionsIn } from "./conditions.js";
import { STEPS } from "./geometry.js";
import { LID_TOP, TILE_TOP } from "./scene-layout.js";
import { BLAST_AT } from "./scene-pieces.js";

/** @import { Painter } from "../scene/painter.js" */
/** @import { Layout } from "./scene-layout.js" */
/** @import { Layer } from "./scene-pieces.js" */
/** @import { View } from "./view.js" */

const RELAY = fx.tone("#c4f542");
const DANGER = fx.tone("#ff3b30");
const JAM = fx.tone("#a678ff");
const EMBER = fx.tone("#ff6a1a");
const PULL = fx.tone("#8f9de0");
const BOMB_HEIGHT = 1.2;

/** @type {Layer} */
export function paintConditions(painter, layout, { view }) {
  const size = layout.signSize;
  for (const { kind, macros, seat = 0 } of conditionsIn(view)) {
    for (const macro of macros) {
      const at = layout.onMacro(macro, view.macros[macro] === null ? TILE_TOP : LID_TOP);
      if (kind === "relay") {
        painter.neon("frame", RELAY, at, { size: [3.14, 2.5, 3.14] });
        painter.light("curtain", fx.dim(RELAY, 0.3), at, { size: [3.14, 1.2, 3.14] });
        painter.neon("pointer", RELAY, fx.moved(at, -1.55, 0.4, -1.55), { size: 1.2 * size });
      } else if (kind === "sentence") {
        const width = 1.03 + 0.02 * seat;
        painter.solid("cage", layout.liveries[seat].main, at, { size: [width, 1, width] });
      } else if (kind === "dead-zone") {
        painter.light("ball", fx.dim(JAM, 0.07), at, { size: [3.3, 2.2, 3.3] });
        painter.neon("frame", JAM, at, { size: [3, 2, 3] });
        painter.neon("bolt", JAM, fx.moved(at, 1.5, 0.2, -1.5), { size, tilt: -0.5 });
      } else {
        const raised = fx.moved(at, 0, 0.3);
        for (const across of [2.9, 1.7]) painter.neon("hoop", DANGER, raised, { size: across });
        painter.light("halo", fx.dim(DANGER, 0.35), fx.moved(at, 0, 0.03), { size: 4.5 });
        painter.solid("bomb", DANGER, fx.moved(at, 0, BOMB_HEIGHT), { size });
      }
    }
  }
}

/**
 * What gravity or a blast leaves until the next move, so that a still picture tells of it too.
 * @type {Layer}
 */
export function paintAftermath(painter, layout, { view, lastEvents, t }) {
  for (const { type, direction, macro } of lastEvents) {
    if (type === "gravity") paintPull(painter, layout, view, STEPS[direction], t);
    if (type !== "detonation" || t < BLAST_AT) continue;
    const at = layout.onMacro(macro, TILE_TOP + 0.02);
    painter.light("halo", fx.dim(EMBER, 0.6), at, { size: 5 });
    for (let ember = 0; ember < 24; ember++) {
      const [out, angle] = [0.3 * Math.sqrt(ember + 1), 2.4 * ember];
      const place = fx.moved(at, out * Math.cos(angle), 0.04, out * Math.sin(angle));
      painter.neon("spark", ember % 3 ? EMBER : fx.GOLD, place, { size: 0.24 - ember / 200 });
    }
  }
}

/**
 * An arrowhead on each empty cell, and a bright edge where the pieces have landed.
 * @param {Painter} painter
 * @param {Layout} layout
 * @param {View} view
 * @param {number[]} step rows down and columns across
 * @param {number} t
 */
function paintPull(painter, layout, view, [down, across], t) {
  const pose = { size: fx.phase(t, 0, 0.2), turn: Math.atan2(across, down) };
  view.cells.forEach((piece, cell) => {
    if (!piece && view.macros[layout.macroOf(cell)] === null)
      painter.neon("chevron", PULL, layout.onCell(cell), pose);
  });
  const edge = layout.half - layout.rim + 0.08;
  const [wide, deep] = [down, across].map((way) => (way ? 2 * edge : 0.08));
  painter.neon("cube", PULL, [across * edge, 0, down * edge], { size: [wide, 0.2, deep] });
}

/** @type {Layer} */
export function paintEvents(painter, layout, { events, t }) {
  const [early, late] = [fx.phase(t, 0.25, 0.8), fx.phase(t, 0.6, 1)];
  for (const event of events) {
    const { type, seat, cell, macro } = event;
    const colour = layout.liveries[seat]?.main ?? fx.WHITE;
    if (type === "detonation") {
      const at = layout.onMacro(macro);
      const fall = fx.phase(t, 0, BLAST_AT) ** 4;
      const above = fx.moved(at, 0, BOMB_HEIGHT * (1 + 2 * t - 1.7 * fall));
      if (t < BLAST_AT) painter.solid("bomb", DANGER, above, { size: layout.signSize });
      fx.blast(painter, at, fx.phase(t, BLAST_AT, 1), 3);
    } else if (type === "gravity") {
      const [down, across] = STEPS[event.direction];
      for (const lag of [0, 0.06, 0.12]) {
        const swept = fx.phase(t, lag, 0.45 + lag);
        const far = layout.half * (2 * swept ** 2 - 1);
        const [wide, deep] = [down, across].map((way) => (way ? 2 * layout.half : 0.05));
        const glow = fx.dim(colour, 0.6 * fx.arch(swept));
        painter.light("curtain", glow, [across * far, 0, down * far], { size: [wide, 2, deep] });
      }
    } else if (type === "emp" || type === "defused") {
      fx.ripple(painter, JAM, layout.onMacro(macro), t, 4);
      fx.sparks(painter, JAM, layout.onMacro(macro), t, 2);
    } else if (type === "claim") {
      fx.sparks(painter, colour, layout.onMacro(macro, LID_TOP), late, 2.6);
    } else if (type === "snap_back") {
      fx.blast(painter, layout.onCell(cell), early, 1.2);
    } else if (type === "flip" || type === "decoy_vanished") {
      for (const each of event.cells) fx.sparks(painter, colour, layout.onCell(each), early, 0.8);
    } else if (typeof cell === "number") {
      fx.ripple(painter, colour, layout.onCell(cell), early, 1.1);
    }
  }
}
