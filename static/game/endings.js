/** Why a seat left, or a game or its series ended, in words. */
import { filled } from "../js/text.js";

/** @import { Seating } from "./seating.js" */
/** @import { Ending, Turn } from "./types.js" */

const AFTER_THE_GAME = ["forfeit", "call_off", "cut_off"];

/**
 * Why the game ended; or why a reader who is out of it is.
 * @param {Turn} turn
 * @param {Seating} seating
 */
export function explanation(turn, seating) {
  const { result, endings } = turn;
  const own = seating.game.endReason(turn, seating.nameOf);
  if (own) return own;
  const isHeaded = goesOnWithout(turn, seating);
  const sentences = endings
    .filter(({ type }) => !AFTER_THE_GAME.includes(type))
    .filter(({ seat, cause }) => !(isHeaded && seat === turn.seat && cause === "resigned"))
    .map((ending) => sentenceFor(ending, seating, "clocks" in turn));
  if (!result) sentences.push(gettext("The others play on."));
  if (result?.reason === "aborted")
    sentences.push(gettext("The game has no result, and any credits spent in it are returned."));
  return sentences.filter(Boolean).join(" ");
}

/**
 * @param {Turn} turn the last game's, of a series that is over
 * @param {Seating} seating
 */
export function seriesVerdict({ series, endings }, seating) {
  const { score, calledOff, forfeitedBy } = series;
  const afterwards = endings
    .filter(({ type }) => AFTER_THE_GAME.includes(type))
    .map((ending) => sentenceFor(ending, seating));
  const left = [...score.keys()].filter((seat) => !forfeitedBy.includes(seat));
  const best = Math.max(...left.map((seat) => score[seat]));
  const leaders = left.filter((seat) => score[seat] === best);
  let verdict = gettext("%(name)s takes the series, %(score)s.");
  if (calledOff) verdict = gettext("The series is called off.");
  else if (!leaders.length) verdict = gettext("Nobody takes the series.");
  else if (leaders.length === score.length) verdict = gettext("The series is drawn, %(score)s.");
  else if (leaders.length > 1) verdict = gettext("%(name)s share the series, %(score)s.");
  else if (left.length === 1) verdict = gettext("%(name)s takes the series by forfeit.");
  const values = {
    name: seating.namesOf(leaders),
    score: score.toSorted((a, b) => b - a).join("–"),
  };
  return [...afterwards, filled(verdict, values)].join(" ");
}

/**
 * Whether the reader left a game that did not end with that. The heading is then their own ending.
 * @param {Turn} turn
 * @param {Seating} seating
 */
export function goesOnWithout(turn, seating) {
  return (!turn.result || turn.result.reason === "deserted") && seating.hasLeft(turn);
}

/**
 * The heading for a reader whose game goes on without them.
 * @param {Turn} turn
 */
export function ownEnding({ endings, seat }) {
  const cause = endings.find((ending) => ending.seat === seat)?.cause;
  if (cause === "resigned") return gettext("You resigned");
  const wasLate = cause === "out_of_time" || cause === "no_show";
  return wasLate ? gettext("You ran out of time") : gettext("You are out");
}

/**
 * @param {Ending} ending
 * @param {Seating} seating
 */
function sentenceFor({ type, seat, cause, by }, seating, hasBanks = false) {
  /** @type {Record<string, string>} */
  const withdrawals = {
    player: gettext("%(name)s withdrew."),
    organiser: gettext("%(name)s was removed from the event."),
    staff: gettext("Staff withdrew %(name)s."),
    clock: gettext("%(name)s forfeited."),
  };
  /** @type {Record<string, string>} */
  const sentences = {
    resigned: gettext("%(name)s resigned."),
    out_of_time: hasBanks
      ? gettext("%(name)s ran out of time.")
      : gettext("%(name)s ran out of time three turns in a row."),
    left: gettext("%(name)s left the game, and forfeited it."),
    never_came: gettext("%(name)s never came."),
    no_show: gettext("%(name)s never moved, and ran out of time."),
    abandoned: gettext("%(name)s left the game for a week."),
    withdrawn: withdrawals[by ?? "player"],
    disqualified: gettext("%(name)s was disqualified."),
    deleted: gettext("%(name)s left: the account was deleted."),
    aborted: gettext("%(name)s aborted the game."),
    missed_first_turn: gettext("%(name)s ran out of time on their first turn."),
    stopped: by
      ? gettext("Staff stopped the game.")
      : gettext("The exam stopped, so this game doesn't count."),
    cancelled: gettext("The event was cancelled."),
    agreement: gettext("The players agreed to a draw."),
    deserted: gettext("Only house bots were left, so the scores decided."),
    bot_failed: gettext("The house bot failed, so this game is played again."),
    time_up:
      type === "stop"
        ? gettext("The round's time was up, so the scores decided.")
        : gettext("The round's time was up, so no other game is played."),
    unrecorded: type === "abort" ? "" : gettext("%(name)s forfeited."),
  };
  const name = seat === null ? "" : seating.nameOf(seat);
  return filled(sentences[cause], { name });
}
