import { bySideNames, lastMoveOf } from "../game/lines.js";
import { announce, notify, reasonFor } from "../game/notices.js";
import { playSound } from "../game/sound.js";
import { Refusal, api } from "../js/api.js";
import { required } from "../js/dom.js";
import { Coach } from "./coach.js";
import { Exercise } from "./exercise.js";

/** @import { GameModule, Move, Preview, Turn } from "../game/types.js" */
/** @import { LessonPage, Verdict } from "./types.js" */

/** One chapter: takes its moves to be judged, and plays out the answer. */
export class Lesson {
  /** @type {Move[]} those that solved the tasks so far */
  #earlier = [];
  /** @type {Map<string, Promise<Preview>>} */
  #previews = new Map();

  /**
   * @param {GameModule} game
   * @param {LessonPage} page
   * @param {() => void} onFinish
   */
  constructor(game, page, onFinish) {
    this.game = game;
    this.path = `/lessons/${page.game}/${page.slug}`;
    this.stage = page.stage;
    this.onFinish = onFinish;
    this.coach = new Coach();
    this.exercise = new Exercise(
      game,
      { play: (move, expected) => this.#play(move, expected), preview: (move) => this.#preview(move) },
      () => this.ask(),
    );
  }

  /** @param {string} [praise] for the task before this one */
  ask(praise = "") {
    const { turn, answer } = this.stage;
    this.exercise.show(turn, true);
    this.#writeLastMove(turn);
    const controls = this.game.controlsOf?.(answer, turn.board) ?? [];
    this.coach.ask(this.stage, this.#earlier.length + 1, controls, praise);
  }

  /**
   * @param {Move} move
   * @param {unknown} expected
   */
  async #play(move, expected) {
    if (!this.exercise.isAsking) return false;
    const { turn } = this.stage;
    this.exercise.showSending(turn, expected);
    try {
      this.#answer(move, await this.#call("move", move));
      return true;
    } catch (error) {
      notify(this.game.retell(reasonFor(error)));
      this.exercise.takeBack(turn);
      return false;
    }
  }

  /**
   * @param {Move} move
   * @param {Verdict} verdict
   */
  async #answer(move, { right, words, turns, next }) {
    this.coach.watch();
    await this.exercise.playOut(turns, (turn) => announce(this.#writeLastMove(turn)));
    if (!right) return this.coach.correct(words);
    if (!next) {
      playSound("end");
      this.onFinish();
      return this.coach.congratulate(words);
    }
    this.#earlier.push(move);
    this.#previews.clear();
    this.stage = next;
    playSound("turn");
    // A timed flag that the last action raised must outlast this redraw.
    next.turn.board = turns.at(-1)?.board;
    this.ask(words);
  }

  /** @param {Move} move */
  #preview(move) {
    // Once a move is made, the board no longer shows the position that the server would answer for.
    if (!this.exercise.isAsking) return Promise.resolve({ refusal: "" });
    const key = JSON.stringify(move);
    const preview =
      this.#previews.get(key) ??
      this.#call("preview", move).catch((error) => {
        if (!(error instanceof Refusal && error.status === 422)) this.#previews.delete(key);
        return { refusal: this.game.retell(reasonFor(error)) };
      });
    this.#previews.set(key, preview);
    return preview;
  }

  /**
   * @param {"move" | "preview"} route
   * @param {Move} move
   */
  #call(route, move) {
    return api("POST", `${this.path}/${route}`, { earlier: this.#earlier, move });
  }

  /** @param {Turn} turn */
  #writeLastMove(turn) {
    return (required("#last-move").textContent = lastMoveOf(turn, bySideNames(this.game)));
  }
}
