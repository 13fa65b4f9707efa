/** The engine's history and refusals, in a player's words. */

/** @import { GameModule, Turn } from "./types.js" */

/** @typedef {{game: Pick<GameModule, "retell">, nameOf: (seat: number) => string}} Teller */

const SEAT = new RegExp(`\\b${gettext("seat")} (\\d)`, "gi");

/**
 * Names go in last, so that nothing in a name is taken for the engine's words.
 * @param {string} line such as "T3: Seat 0 passed"
 * @param {Teller} teller
 */
export function readLine(line, { game, nameOf }) {
  return game.retell(line.replace(/^T\d+: /, "")).replace(SEAT, (_, seat) => nameOf(Number(seat)));
}

/**
 * @param {Turn | null} turn
 * @param {Teller} teller
 */
export const lastMoveOf = (turn, teller) => readLine(turn?.recentMoves.at(-1) ?? "", teller);

/**
 * For a lesson or a puzzle, whose sides have no players' names.
 * @param {GameModule} game
 * @returns {Teller}
 */
export const bySideNames = (game) => ({ game, nameOf: game.seatName });
