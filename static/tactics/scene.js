/** Gridlock Tactics in 3D: see `Model` in `../scene/types.js`. */
import { PLINTH_DEPTH, plinth } from "../scene/plinth.js";
import { onSquare, paintHoldings, paintTerrain, paintTrails } from "./scene-ground.js";
import { IMPACT_AT, paintArmies, paintEvents } from "./scene-pieces.js";
import { SOLIDS } from "./solids.js";
import { SIDE } from "./view.js";
import { ITEMS, ORDERS } from "./words.js";

const HALF = SIDE / 2 + 0.6;

/** @type {Record<string, string>} */
const CAPTIONS = {
  explosion: ITEMS.mine.name,
  lockdown: ORDERS.lockdown.name,
  overclock: ORDERS.overclock.name,
};

/** @type {import("../scene/types.js").CreateModel<import("./view.js").View>} */
export function createModel(first, liveries) {
  return {
    bounds: [
      [-HALF, -PLINTH_DEPTH, -HALF],
      [HALF, 0.9, HALF],
    ],
    camera: { tilt: 0.68, turn: 0 },
    shapes: SOLIDS,
    labels: [..."ABCDEFGH"].flatMap((file, index) => {
      const [x, , z] = onSquare(first, `${file}${index + 1}`);
      return [
        { text: file, x, z: HALF - 0.3 },
        { text: String(index + 1), x: 0.3 - HALF, z },
      ];
    }),
    paint(painter, moment) {
      const settled = moment.t < IMPACT_AT ? moment.before : moment.view;
      plinth(painter, 2 * HALF);
      paintTerrain(painter, settled);
      paintHoldings(painter, settled, liveries);
      paintTrails(painter, settled, liveries);
      paintArmies(painter, moment, liveries);
      paintEvents(painter, moment, liveries);
    },
    duration: (events) => (events.some(({ type }) => type === "hit") ? 1000 : 750),
    caption: (_view, events) => events.map(({ type }) => CAPTIONS[type]).find(Boolean) ?? "",
  };
}
