import { filled } from "../js/text.js";
import { goesOnWithout, ownEnding } from "./endings.js";

/** @import { Seating } from "./seating.js" */
/** @import { Turn } from "./types.js" */

/**
 * @param {number} at
 * @param {number} count
 */
export const moveOutOf = (at, count) =>
  filled(gettext("Move %(at)s of %(count)s"), { at, count });

/**
 * Whose turn it is, or who won.
 * @param {Turn} turn
 * @param {Seating} seating
 */
export function headline(turn, seating) {
  if (goesOnWithout(turn, seating)) return ownEnding(turn);
  if (turn.result) return verdict(turn.result, turn.series.bestOf > 1, seating);
  if (turn.toMove.some((seat) => seating.isYou(seat))) {
    if (turn.event === "buy_phase") return gettext("Your turn to buy");
    const count = turn.actionsRemaining;
    return count > 1
      ? filled(gettext("Your turn: %(count)s actions"), { count })
      : gettext("Your turn");
  }
  const { seat } = turn;
  const atDevice = seating.sharesDevice && seat !== null && turn.toMove.includes(seat);
  const name = seating.namesOf(atDevice ? [seat] : turn.toMove);
  const waits = seating.isPlayer && !seating.sharesDevice;
  return filled(waits ? gettext("Waiting for %(name)s") : gettext("%(name)s to move"), { name });
}

/**
 * @param {NonNullable<Turn["result"]>} result
 * @param {boolean} inSeries whose winner may be somebody else
 * @param {Seating} seating
 */
function verdict({ ranks, reason }, inSeries, seating) {
  if (reason === "aborted") return gettext("Game aborted");
  const winners = [...ranks.keys()].filter((seat) => ranks[seat] === 1);
  const name = seating.namesOf(winners);
  if (winners.length === ranks.length) return gettext("It's a draw");
  if (winners.length > 1) return filled(gettext("%(name)s share first place"), { name });
  if (seating.isYou(winners[0])) return inSeries ? gettext("You win this game") : gettext("You win");
  const sentence = inSeries ? gettext("%(name)s wins this game") : gettext("%(name)s wins");
  return filled(sentence, { name });
}
