/** @import { Seating } from "./seating.js" */
/** @import { Turn } from "./types.js" */

/**
 * A line of history, with names where the engine has seats' numbers.
 * @param {string} line such as "T3: Seat 0 passed"
 * @param {(seat: number) => string} nameOf
 */
export function readLine(line, nameOf) {
  const [, turn = "", words] = line.match(/^(?:T(\d+): )?(.*)$/s) ?? [];
  return { turn, words: words.replace(/\bseat (\d)/gi, (_, seat) => nameOf(Number(seat))) };
}

/**
 * @param {Turn | null} turn
 * @param {(seat: number) => string} nameOf
 */
export const lastMoveOf = (turn, nameOf) => readLine(turn?.recentMoves.at(-1) ?? "", nameOf).words;

/**
 * @param {number} at
 * @param {number} count
 */
export const moveOutOf = (at, count) =>
  interpolate(gettext("Move %(at)s of %(count)s"), { at, count }, true);

/**
 * Whose turn it is, or who won.
 * @param {Turn} turn
 * @param {Seating} seating
 */
export function headline(turn, seating) {
  if (turn.result) return verdict(turn.result, seating);
  if (turn.toMove.some((seat) => seating.isYou(seat))) {
    if (turn.event === "buy_phase") return gettext("Your turn to buy");
    const count = turn.actionsRemaining;
    return count > 1
      ? interpolate(gettext("Your turn: %(count)s actions"), { count }, true)
      : gettext("Your turn");
  }
  const { seat } = turn;
  const atDevice = seating.sharesDevice && seat !== null && turn.toMove.includes(seat);
  const name = seating.namesOf(atDevice ? [seat] : turn.toMove);
  const waits = seating.isPlayer && !seating.sharesDevice;
  return interpolate(
    waits ? gettext("Waiting for %(name)s") : gettext("%(name)s to move"),
    { name },
    true,
  );
}

/**
 * Why the game ended.
 * @param {NonNullable<Turn["result"]>} result
 * @param {Seating} seating
 */
export function explanation({ ranks, reason }, seating) {
  const name = seating.namesOf([...ranks.keys()].filter((seat) => ranks[seat] > 1));
  if (reason === "aborted")
    return gettext("It doesn't count, and any credits spent in it are returned.");
  if (reason === "resignation" || reason === "forfeit") {
    if (ranks.length > 2) return gettext("Everyone else has left the game.");
    const sentence =
      reason === "forfeit"
        ? gettext("%(name)s ran out of time too often.")
        : gettext("%(name)s resigned.");
    return interpolate(sentence, { name }, true);
  }
  return seating.game.endReason(reason) ?? "";
}

/**
 * @param {Turn["series"]} series one that is over
 * @param {Seating} seating
 */
export function seriesVerdict({ score }, seating) {
  const best = Math.max(...score);
  const leaders = [...score.keys()].filter((seat) => score[seat] === best);
  const values = {
    name: seating.namesOf(leaders),
    score: score.toSorted((a, b) => b - a).join("–"),
  };
  const sentence =
    leaders.length > 1
      ? gettext("The series is drawn, %(score)s.")
      : gettext("%(name)s takes the series, %(score)s.");
  return interpolate(sentence, values, true);
}

/**
 * @param {NonNullable<Turn["result"]>} result
 * @param {Seating} seating
 */
function verdict({ ranks, reason }, seating) {
  if (reason === "aborted") return gettext("Game aborted");
  const winners = [...ranks.keys()].filter((seat) => ranks[seat] === 1);
  const name = seating.namesOf(winners);
  if (winners.length === ranks.length) return gettext("It's a draw");
  if (winners.length > 1) return interpolate(gettext("%(name)s share first place"), { name }, true);
  return seating.isYou(winners[0])
    ? gettext("You win")
    : interpolate(gettext("%(name)s wins"), { name }, true);
}
