import { bySideNames, lastMoveOf } from "../game/lines.js";
import { pause } from "../game/motion.js";
import { announce, notify, reasonFor } from "../game/notices.js";
import { playSound } from "../game/sound.js";
import { Refusal, api } from "../js/api.js";
import { required } from "../js/dom.js";
import { Coach } from "./coach.js";
import { drawStanding } from "./standing.js";

/** @import { GameModule, Move, Preview, Turn } from "../game/types.js" */
/** @import { LessonPage, Verdict } from "./types.js" */

const BEFORE_REPLY_MS = 550;

/** Hosts a game's board for one chapter: takes its moves to be judged, and plays out the answer. */
export class Lesson {
  /** @type {Move[]} those that solved the tasks so far */
  #earlier = [];
  /** @type {Map<string, Promise<Preview>>} */
  #previews = new Map();
  /** @type {unknown} */
  #draft = null;
  /** @type {unknown} */
  #drawn = null;
  /** Boards tell one position from the next by this, so it rises on a retry too. */
  #count = 0;
  #isAsking = false;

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
    this.coach = new Coach(() => this.ask());
    this.board = game.createBoard({
      boardElement: required("#board"),
      panelElement: required("#panel"),
      isPlayer: true,
      canPay: false,
      play: (move, expected) => this.#play(move, expected),
      preview: (move) => this.#preview(move),
      draft: { load: () => this.#draft, save: (value) => (this.#draft = value) },
      nameOf: game.seatName,
      notify,
      announce,
    });
  }

  /** @param {string} [praise] for the task before this one */
  ask(praise = "") {
    const { turn, answer } = this.stage;
    this.#isAsking = true;
    this.#draft = null;
    this.#count++;
    this.#draw(turn);
    const controls = this.game.controlsOf?.(answer, turn.board) ?? [];
    this.coach.ask(this.stage, this.#earlier.length + 1, controls, praise);
  }

  /**
   * @param {Move} move
   * @param {unknown} expected
   */
  async #play(move, expected) {
    if (!this.#isAsking) return false;
    const { turn } = this.stage;
    this.#isAsking = false;
    notify("");
    this.#draw({ ...turn, board: expected ?? turn.board }, true);
    playSound("move");
    /** @type {Verdict} */
    let verdict;
    try {
      verdict = await this.#call("move", move);
    } catch (error) {
      this.#isAsking = true;
      notify(this.game.retell(reasonFor(error)));
      this.#draw(turn);
      return false;
    }
    this.#playOut(move, verdict);
    return true;
  }

  /**
   * @param {Move} move
   * @param {Verdict} verdict
   */
  async #playOut(move, { right, words, turns, next }) {
    this.coach.watch();
    for (const [index, turn] of turns.entries()) {
      if (index) await pause(BEFORE_REPLY_MS);
      const sound = this.game.soundOf(turn.events);
      if (index || sound !== "move") playSound(sound);
      announce(lastMoveOf(turn, bySideNames(this.game)));
      this.#count++;
      await this.#draw(turn);
    }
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
    if (!this.#isAsking) return Promise.resolve({ refusal: "" });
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

  /** @param {Turn} position */
  #draw(position, sending = false) {
    const turn = { ...position, nonce: this.#count, actionCount: this.#count, prices: null };
    const before = this.#drawn;
    this.#drawn = turn.board;
    drawStanding(this.game, turn);
    const moves = (this.#isAsking && turn.validMoves) || [];
    const { events } = turn;
    return this.board.draw({ turn, moves, events, before, live: true, speed: 1, sending });
  }
}
