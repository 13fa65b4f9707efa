/** Gridlock Tactics, as the game page asks for it: see `GameModule` in `../game/types.js`. */
import { Play } from "./play.js";
import { SEAT_NAMES } from "./words.js";

export { soundOf } from "./effects.js";
export { retell } from "./retell.js";
export { emblem } from "./shapes.js";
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
export const hasSecrets = () => true;

/** @type {Game["controlsOf"]} */
export function controlsOf({ buy, action, position, piece, to }, view) {
  const adding = (/** @type {string} */ item) => `[data-item="${item}"] .stepper > :last-child`;
  if (buy) return buy.map(adding);
  const from = view.yourPieces?.find(({ id }) => id === piece)?.pos;
  const squares = [from, to, position].filter(Boolean).map((name) => `[data-square="${name}"]`);
  return action ? [`[data-order="${action}"]`, ...squares] : squares;
}
