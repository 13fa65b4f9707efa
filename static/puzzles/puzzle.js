import { pause } from "../game/motion.js";
import { ask, notify, notifyOfFailure, reasonFor } from "../game/notices.js";
import { playSound } from "../game/sound.js";
import { Refusal } from "../js/api.js";
import { required } from "../js/dom.js";
import { Exercise } from "../learn/exercise.js";
import { Coach } from "./coach.js";

/** @import { GameModule, Move, Preview } from "../game/types.js" */
/** @import { Server } from "./server.js" */
/** @import { Reply, State } from "./types.js" */

const BETWEEN_SHOWN_MOVES_MS = 1100;

/** One puzzle: takes its moves to be judged, and plays out the answer. */
export class Puzzle {
  /** While a call is out, or its answer is being played. */
  #isBusy = false;

  /**
   * @param {GameModule} game
   * @param {Server} server
   * @param {State} state
   */
  constructor(game, server, state) {
    this.game = game;
    this.server = server;
    this.state = state;
    this.coach = new Coach(game);
    this.exercise = new Exercise(
      game,
      {
        play: (move, expected) => this.#play(move, expected),
        preview: (move) => this.#explain(move),
        hasNoPreviews: true,
      },
      () => this.show(),
    );
  }

  /** Shows the puzzle as the server last gave it, which also takes a wrong move back. */
  show(wasPlayed = false) {
    const { state } = this;
    this.#isBusy = false;
    this.exercise.show(state.turn, !state.turn.result);
    if (state.turn.result) this.coach.conclude(state, wasPlayed);
    else this.coach.ask(state, wasPlayed);
  }

  /** Catches up with another tab, or with a move whose answer was lost. */
  async refresh() {
    const known = this.state;
    const state = await this.server.state().catch(() => known);
    if (this.#isBusy || this.state !== known || state.nonce === known.nonce) return false;
    this.state = state;
    this.show();
    return true;
  }

  async showSolution() {
    if (this.#isBusy || !(await this.#wantsSolution()) || this.#isBusy) return;
    this.#isBusy = true;
    /** @type {Reply} */
    let reply;
    try {
      reply = await this.server.solution();
    } catch (error) {
      this.#isBusy = false;
      return notifyOfFailure(error);
    }
    const [start, ...rest] = reply.turns;
    this.state = reply.puzzle;
    this.coach.watch();
    this.exercise.show({ ...start, events: [] }, false);
    required("#board").scrollIntoView({ block: "nearest" });
    await pause(BETWEEN_SHOWN_MOVES_MS);
    await this.exercise.playOut(rest, (turn) => this.coach.narrate(turn), BETWEEN_SHOWN_MOVES_MS);
    this.show(true);
  }

  async #wantsSolution() {
    const { status, isToday, turn } = this.state;
    const costs = [
      status === "open" && gettext("It counts as a miss for your rating."),
      isToday && !turn.result && gettext("Today won't count toward your streak."),
    ].filter(Boolean);
    if (!costs.length) return true;
    const title = gettext("Show the solution?");
    return ask({ title, text: costs.join(" "), confirm: gettext("Show it") });
  }

  /**
   * @param {Move} move
   * @param {unknown} expected
   */
  async #play(move, expected) {
    if (!this.exercise.isAsking || this.#isBusy) return false;
    const { turn, nonce } = this.state;
    this.#isBusy = true;
    this.exercise.showSending(turn, expected);
    try {
      this.#answer(await this.server.move(move, nonce));
      return true;
    } catch (error) {
      this.#isBusy = false;
      this.exercise.takeBack(turn);
      const hasMovedOn = (await this.refresh()) && error instanceof Refusal;
      if (hasMovedOn) notify(gettext("You had already moved. This is where the puzzle stands."));
      else if (this.state.nonce === nonce) notify(this.game.retell(reasonFor(error)));
      return false;
    }
  }

  /** @param {Reply} reply */
  async #answer({ right, turns, puzzle }) {
    const wasRated = this.state.status === "open";
    this.state = puzzle;
    // So that a reload stays on a daily puzzle that was begun before midnight.
    history.replaceState(null, "", `${this.server.path}${location.search}`);
    this.coach.watch();
    await this.exercise.playOut(turns, (turn) => this.coach.narrate(turn));
    if (right) {
      playSound(puzzle.turn.result ? "end" : "turn");
      return this.show(true);
    }
    this.#isBusy = false;
    this.coach.correct(puzzle, wasRated);
  }

  /**
   * A preview would show the answer, so the board gets only the reason why a move is illegal.
   * @param {Move} move
   * @returns {Promise<Preview>}
   */
  async #explain(move) {
    const isListed = this.state.turn.validMoves?.includes(move);
    if (!this.exercise.isAsking || isListed) return { refusal: "" };
    return this.server.check(move).then(
      () => ({ refusal: "" }),
      (error) => ({ refusal: this.game.retell(reasonFor(error)) }),
    );
  }
}
