/** Gridlock Ultimate, as the game page asks for it: see `GameModule` in `../game/types.js`. */
import { Geometry } from "./geometry.js";
import { Play } from "./play.js";
import { SEAT_NAMES } from "./words.js";

export { warning } from "./conditions.js";
export { soundOf } from "./effects.js";
export { retell } from "./retell.js";
export { emblem } from "./shapes.js";
export { endReason } from "./words.js";

/** @typedef {Required<import("../game/types.js").GameModule<import("./view.js").View>>} Game */

/** @type {Game["createBoard"]} */
export function createBoard(host) {
  /** @type {Play | undefined} made for the first scene, which tells the board's size */
  let play;
  return {
    draw: (scene) => (play ??= new Play(host, scene)).draw(scene),
    pointOut: (events) => play?.surface.pointOut(events),
    destroy: () => play?.destroy(),
  };
}

/** @type {Game["seatName"]} */
export const seatName = (seat) => SEAT_NAMES[seat];

/** @type {Game["score"]} */
export const score = (turn, seat) => String(turn.board.scores[seat]);

/** @type {Game["seatsOut"]} */
export const seatsOut = (turn) => (turn.players.length > 2 ? turn.board.out : []);

/** @type {Game["hasSecrets"]} */
export const hasSecrets = (turn) =>
  turn.board.cells.some((piece) => piece?.suspect || piece?.bait || piece?.decoy);

/** @type {Game["controlsOf"]} */
export function controlsOf({ type, cell, direction, sentences = {} }, view) {
  const geometry = new Geometry(view.width);
  const prisons = Object.values(sentences).flat();
  const cells = [cell ?? [], prisons.map((macro) => geometry.middleOf(macro))].flat();
  return [
    type !== "standard" && `[data-special="${type}"]`,
    ...cells.map((each) => `[data-cell="${each}"]`),
    direction && `.prompt [value="${direction}"]`,
    prisons.length && ".prompt .choices > :last-child",
  ].filter(Boolean);
}
