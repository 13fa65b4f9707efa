/** What is in force on a macro, and the fireworks of an action, in 3D. */
import * as fx from "../scene/effects.js";
import { conditionsIn } from "./conditions.js";
import { STEPS } from "./geometry.js";
import { LID_TOP, TILE_TOP } from "./scene-layout.js";
import { BLAST_AT } from "./scene-pieces.js";

/** @import { Layer } from "./scene-pieces.js" */

const RELAY = fx.tone("#c4f542");
const DANGER = fx.tone("#ff3b30");
const JAM = fx.tone("#a678ff");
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
