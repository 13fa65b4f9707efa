import { pause } from "../game/motion.js";
import { announce, ask, notify, reasonFor } from "../game/notices.js";
import { playSound } from "../game/sound.js";
import { Refusal } from "../js/api.js";
import { required } from "../js/dom.js";
import { drawScores } from "../learn/standing.js";
import { Coach } from "./coach.js";

/** @import { GameModule, Move, Preview, Turn } from "../game/types.js" */
/** @import { Server } from "./server.js" */
/** @import { Reply, State } from "./types.js" */

const BEFORE_REPLY_MS = 550;
const BETWEEN_SHOWN_MOVES_MS = 1100;

/** Hosts a game's board for one puzzle: takes its moves to be judged, and plays out the answer. */
export class Puzzle {
  /** @type {unknown} */
  #draft = null;
  /** @type {unknown} */
  #drawn = null;
  /** Boards tell one position from the next by this, so it rises on a retry too. */
  #count = 0;
  #isAsking = false;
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
    this.board = game.createBoard({
      boardElement: required("#board"),
      panelElement: required("#panel"),
      isPlayer: true,
      canPay: false,
      hasNoPreviews: true,
      play: (move, expected) => this.#play(move, expected),
      preview: (move) => this.#explain(move),
      draft: { load: () => this.#draft, save: (value) => (this.#draft = value) },
      nameOf: game.seatName,
      notify,
      announce,
    });
  }

  /** Shows the puzzle as the server last gave it, which also takes a wrong move back. */
  show(wasPlayed = false) {
    const { state } = this;
    this.#isAsking = !state.turn.result;
    this.#isBusy = false;
    this.#draft = null;
    this.#count++;
    this.#draw(state.turn);
    if (this.#isAsking) this.coach.ask(state, wasPlayed);
    else this.coach.conclude(state, wasPlayed);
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
      return notify(reasonFor(error));
    }
    const [start, ...rest] = reply.turns;
    this.#isAsking = false;
    this.state = reply.puzzle;
    this.coach.watch();
    this.#count++;
    this.#draw({ ...start, events: [] });
    required("#board").scrollIntoView({ block: "nearest" });
    await pause(BETWEEN_SHOWN_MOVES_MS);
    await this.#playOut(rest, BETWEEN_SHOWN_MOVES_MS);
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
    if (!this.#isAsking || this.#isBusy) return false;
    const { turn, nonce } = this.state;
    this.#isAsking = false;
    this.#isBusy = true;
    notify("");
    this.#draw({ ...turn, board: expected ?? turn.board }, true);
    playSound("move");
    try {
      this.#answer(await this.server.move(move, nonce));
      return true;
    } catch (error) {
      this.#isAsking = true;
      this.#isBusy = false;
      this.#draw(turn);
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
    await this.#playOut(turns, BEFORE_REPLY_MS);
    if (right) {
      playSound(puzzle.turn.result ? "end" : "turn");
      return this.show(true);
    }
    this.#isBusy = false;
    this.coach.correct(puzzle, wasRated);
  }

  /**
   * @param {Turn[]} turns
   * @param {number} gap in milliseconds
   */
  async #playOut(turns, gap) {
    for (const [index, turn] of turns.entries()) {
      if (index) await pause(gap);
      const sound = this.game.soundOf(turn.events);
      if (index || sound !== "move") playSound(sound);
      this.coach.narrate(turn);
      this.#count++;
      await this.#draw(turn);
    }
  }

  /**
   * A preview would show the answer, so the board gets only the reason why a move is illegal.
   * @param {Move} move
   * @returns {Promise<Preview>}
   */
  async #explain(move) {
    const isListed = this.state.turn.validMoves?.includes(move);
    if (!this.#isAsking || isListed) return { refusal: "" };
    return this.server.check(move).then(
      () => ({ refusal: "" }),
      (error) => ({ refusal: this.game.retell(reasonFor(error)) }),
    );
  }

  /** @param {Turn} position */
  #draw(position, sending = false) {
    const turn = { ...position, nonce: this.#count, actionCount: this.#count, prices: null };
    const before = this.#drawn;
    this.#drawn = turn.board;
    drawScores(this.game, turn);
    const moves = (this.#isAsking && turn.validMoves) || [];
    const { events } = turn;
    return this.board.draw({ turn, moves, events, before, live: true, speed: 1, sending });
  }
}
