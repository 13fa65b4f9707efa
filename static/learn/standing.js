import { bySideNames, lastMoveOf } from "../game/lines.js";
import { warn } from "../game/notices.js";
import { filled, setText } from "../game/parts.js";
import { html, required } from "../js/dom.js";

/**
 * Both sides' scores, and the last move in words.
 * @param {import("../game/types.js").GameModule} game
 * @param {import("../game/types.js").Turn} turn
 */
export function drawStanding(game, turn) {
  drawScores(game, turn);
  setText(required("#last-move"), lastMoveOf(turn, bySideNames(game)));
}

/**
 * Both sides' scores, and any threat.
 * @param {import("../game/types.js").GameModule} game
 * @param {import("../game/types.js").Turn} turn
 */
export function drawScores(game, turn) {
  warn(turn.result ? "" : game.warning?.(turn.board, game.seatName));
  const sides = [0, 1].map((seat) => {
    const name = game.seatName(seat);
    return html(
      "li",
      { "data-seat": seat },
      html("span", { class: "emblem", "aria-hidden": "true" }, game.emblem(seat)),
      seat === turn.seat ? filled(gettext("%(name)s (you)"), { name }) : name,
      " ",
      html("b", {}, game.score(turn, seat)),
    );
  });
  required("#scores").replaceChildren(...sides);
}
