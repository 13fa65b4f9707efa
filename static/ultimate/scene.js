/** Gridlock Ultimate in 3D: see `Model` in `../scene/types.js`. */
import { PLINTH_DEPTH, plinth } from "../scene/plinth.js";
import { columnName } from "./geometry.js";
import { paintAftermath, paintConditions, paintEvents } from "./scene-effects.js";
import { Layout } from "./scene-layout.js";
import { paintMacros, paintPieces } from "./scene-pieces.js";
import { SOLIDS } from "./solids.js";
import { SPECIALS } from "./words.js";

const SLOW_EVENTS = ["detonation", "gravity"];

/** @type {import("../scene/types.js").CreateModel<import("./view.js").View>} */
export function createModel({ width }, liveries) {
  const layout = new Layout(width, liveries);
  const { half, rim } = layout;
  return {
    bounds: [
      [-half, -PLINTH_DEPTH, -half],
      [half, 0.5, half],
    ],
    camera: { tilt: 0.68, turn: 0 },
    shapes: SOLIDS,
    labels: Array.from({ length: width }, (_, index) => [
      { text: columnName(index), x: layout.along(index), z: half - rim / 2 },
      { text: String(index + 1), x: rim / 2 - half, z: layout.along(index) },
    ]).flat(),
    paint(painter, moment) {
      plinth(painter, 2 * half);
      for (const layer of [paintMacros, paintPieces, paintConditions, paintAftermath, paintEvents])
        layer(painter, layout, moment);
    },
    duration: (events) => (events.some(({ type }) => SLOW_EVENTS.includes(type)) ? 1500 : 750),
    caption(_view, events) {
      const detonates = events.some(({ type }) => type === "detonation");
      const words = [SPECIALS[events[0]?.type]?.name, detonates && gettext("The nuke goes off")];
      return words.filter(Boolean).join(" · ");
    },
  };
}
