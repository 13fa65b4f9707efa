import { bySideNames, lastMoveOf, readLine } from "../game/lines.js";
import { announce } from "../game/notices.js";
import { html, required, setText } from "../js/dom.js";
import { filled } from "../js/text.js";
import { say } from "../learn/exercise.js";

/** @import { GameModule, Turn } from "../game/types.js" */
/** @import { State } from "./types.js" */

/** @typedef {"asking" | "watching" | "wrong" | "done"} Phase */

/** The words around a puzzle's board: the goal, what has just happened, and what to do next. */
export class Coach {
  #page = required("#game");
  #retry = required("#retry");
  #next = required("#next");
  #solution = required("#solution");

  /** @param {GameModule} game */
  constructor(game) {
    this.game = game;
    this.teller = bySideNames(game);
  }

  /**
   * @param {State} puzzle
   * @param {boolean} wasRight whether the last move was
   */
  ask(puzzle, wasRight) {
    const { turn } = puzzle;
    const goal = goalOf(puzzle);
    this.#enter("asking", puzzle);
    this.#head(goal, storyOf(turn, this.teller));
    if (wasRight) {
      const goesOn = turn.recentMoves.at(-1)?.startsWith(`T${turn.turnNumber}:`);
      const words = goesOn ? gettext("Right. Your turn goes on.") : gettext("Right. Keep going.");
      say(words, "right");
    } else if (puzzle.status === "missed")
      say(`${gettext("This try is unrated.")} ${puzzle.briefing}`, "");
    else say(puzzle.briefing, "");
    announce(goal);
  }

  watch() {
    this.#page.dataset.state = "watching";
    this.#retry.hidden = this.#next.hidden = this.#solution.hidden = true;
    say("", "");
  }

  /** @param {Turn} turn */
  narrate(turn) {
    const line = lastMoveOf(turn, this.teller);
    setText(required("#story"), line);
    announce(line);
  }

  /**
   * @param {State} puzzle
   * @param {boolean} wasRated
   */
  correct(puzzle, wasRated) {
    const words = gettext("Not that one: it doesn't force a win in time.");
    this.#enter("wrong", puzzle);
    say(wasRated ? `${words} ${ratingNews(puzzle)}` : words, "wrong");
    this.#retry.focus({ preventScroll: true });
  }

  /**
   * @param {State} puzzle
   * @param {boolean} takesFocus
   */
  conclude(puzzle, takesFocus) {
    const isShown = puzzle.status === "shown";
    const ending = this.game.endReason(puzzle.turn, this.game.seatName) ?? "";
    this.#enter("done", puzzle);
    this.#head(isShown ? gettext("The solution") : gettext("Solved!"), ending);
    say(lastWords(puzzle), isShown ? "hint" : "right");
    if (takesFocus) this.#next.focus({ preventScroll: true });
  }

  /**
   * @param {Phase} phase
   * @param {State} puzzle
   */
  #enter(phase, puzzle) {
    const { solver } = puzzle;
    this.#page.dataset.state = phase;
    this.#retry.hidden = phase !== "wrong";
    this.#next.hidden = phase !== "done";
    this.#solution.hidden = false;
    setText(this.#solution, phase === "done" ? gettext("Replay") : gettext("Solution"));
    setText(required("#streak"), String(solver.streak));
    setText(required("#own-rating"), `${solver.provisional ? "≈" : ""}${solver.rating}`);
    setText(required("#puzzle-rating"), String(puzzle.rating));
    required("#to-daily").hidden = puzzle.isToday || solver.solvedToday;
    const lines = puzzle.played.map((line) => html("li", {}, readLine(line, this.teller)));
    required("#played").replaceChildren(...lines);
  }

  /**
   * @param {string} goal
   * @param {string} story
   */
  #head(goal, story) {
    setText(required("#goal"), goal);
    setText(required("#story"), story);
  }
}

/** @param {State} puzzle */
function goalOf({ turnsLeft }) {
  return turnsLeft === 1
    ? gettext("Your move: win this turn")
    : filled(gettext("Your move: win in %(turns)s turns"), { turns: turnsLeft });
}

/**
 * @param {Turn} turn gives the opponent's last turn, or what the solver has done of this one
 * @param {import("../game/lines.js").Teller} teller
 */
function storyOf({ recentMoves, turnNumber, actionsRemaining: count }, teller) {
  const number = recentMoves.at(-1)?.split(":")[0];
  const lines = recentMoves.filter((line) => line.startsWith(`${number}:`));
  const story = `${lines.map((line) => readLine(line, teller)).join(". ")}.`;
  if (number !== `T${turnNumber}`) return filled(gettext("Just played: %(story)s"), { story });
  const left = ngettext("%(count)s action left.", "%(count)s actions left.", count);
  return `${story} ${filled(left, { count })}`;
}

/** @param {State} puzzle */
function ratingNews({ ratingChange }) {
  const change = ratingChange ?? 0;
  const signed = change < 0 ? `−${-change}` : `+${change}`;
  return filled(gettext("Rating %(change)s."), { change: signed });
}

/** @param {State} puzzle */
function lastWords(puzzle) {
  const { status, isToday, solver } = puzzle;
  const how = {
    solved: gettext("You found it at the first try."),
    solved_after_miss: gettext("You found it after a miss."),
    shown: gettext("That is how it is won."),
  }[/** @type {"solved" | "solved_after_miss" | "shown"} */ (status)];
  const days = solver.streak;
  const streak = ngettext("Streak: %(days)s day.", "Streak: %(days)s days in a row.", days);
  const news = [how, ratingNews(puzzle), isToday && solver.solvedToday && filled(streak, { days })];
  return news.filter(Boolean).join(" ");
}
