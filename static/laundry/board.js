/** Cat Laundry, as the game page asks for it: see `GameModule` in `../game/types.js`. */
import { Play } from "./play.js";
import { SEAT_NAMES } from "./words.js";

export { emblem } from "./cats.js";
export { retell } from "./retell.js";
export { endReason, warning } from "./words.js";

/** @typedef {Required<import("../game/types.js").GameModule<import("./view.js").View>>} Game */

/** @type {Game["createBoard"]} */
export function createBoard(host) {
  /** @type {Play | undefined} */
  let play;
  return {
    draw: (scene) => (play ??= new Play(host, scene)).draw(scene),
    destroy: () => play?.destroy(),
  };
}

/** @type {Game["seatName"]} */
export const seatName = (seat) => SEAT_NAMES[seat];

/** @type {Game["score"]} */
export const score = (turn, seat) => String(turn.board.scores[seat]);

/** @type {Game["hasSecrets"]} */
export const hasSecrets = () => false;

/** @type {Game["soundOf"]} */
export const soundOf = (events) =>
  events.some(({ type }) => type === "figure" || type === "new_load") ? "claim" : "move";

/** @type {Game["controlsOf"]} */
export const controlsOf = ({ cell, pass }) => [pass ? ".advice .button" : `[data-cell="${cell}"]`];
