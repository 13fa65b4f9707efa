import { pause } from "../game/motion.js";
import { announce, notify, warn } from "../game/notices.js";
import { playSound, wireMute } from "../game/sound.js";
import { html, required } from "../js/dom.js";
import { filled } from "../js/text.js";

/** @import { GameModule, Host, Turn } from "../game/types.js" */

const BEFORE_REPLY_MS = 550;

/** What a lesson and a puzzle share: a board with no game behind it, and a coach's words. */
export class Exercise {
  /** Whether the board offers moves. */
  isAsking = false;
  /** @type {unknown} */
  #draft = null;
  /** @type {unknown} */
  #drawn = null;
  /** Boards tell one position from the next by this, so it rises on a retry too. */
  #count = 0;

  /**
   * @param {GameModule} game
   * @param {Pick<Host, "play" | "preview" | "hasNoPreviews">} judge
   * @param {() => void} onRetry
   */
  constructor(game, judge, onRetry) {
    this.game = game;
    this.board = game.createBoard({
      ...judge,
      boardElement: required("#board"),
      panelElement: required("#panel"),
      isPlayer: true,
      canPay: false,
      draft: { load: () => this.#draft, save: (value) => (this.#draft = value) },
      nameOf: game.seatName,
      notify,
      announce,
    });
    wireMute(required("#mute"));
    required("#retry").addEventListener("click", (event) => {
      onRetry();
      const byKeyboard = event.detail === 0;
      if (byKeyboard) required("#board [tabindex='0']").focus();
    });
  }

  /**
   * Draws a new position, and drops any half-made move.
   * @param {Turn} turn
   * @param {boolean} isAsking
   */
  show(turn, isAsking) {
    this.isAsking = isAsking;
    this.#draft = null;
    this.#count++;
    return this.#draw(turn);
  }

  /**
   * Draws a move that is on its way to be judged.
   * @param {Turn} turn
   * @param {unknown} expected
   */
  showSending(turn, expected) {
    this.isAsking = false;
    notify("");
    this.#draw({ ...turn, board: expected ?? turn.board }, true);
    playSound("move");
  }

  /** @param {Turn} turn as it was before a move that was not judged */
  takeBack(turn) {
    this.isAsking = true;
    this.#draw(turn);
  }

  /**
   * @param {Turn[]} turns
   * @param {(turn: Turn) => void} narrate
   */
  async playOut(turns, narrate, gapMs = BEFORE_REPLY_MS) {
    for (const [index, turn] of turns.entries()) {
      if (index) await pause(gapMs);
      const sound = this.game.soundOf(turn.events);
      if (index || sound !== "move") playSound(sound);
      narrate(turn);
      await this.show(turn, false);
    }
  }

  /** @param {Turn} position */
  #draw(position, sending = false) {
    const turn = { ...position, nonce: this.#count, actionCount: this.#count, prices: null };
    const before = this.#drawn;
    this.#drawn = turn.board;
    this.#drawScores(turn);
    const moves = (this.isAsking && turn.validMoves) || [];
    const { events } = turn;
    return this.board.draw({ turn, moves, events, before, live: true, speed: 1, sending });
  }

  /** @param {Turn} turn */
  #drawScores(turn) {
    const { game } = this;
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
}

/**
 * The coach's words, beside the board.
 * @param {string} words
 * @param {"right" | "wrong" | "hint" | ""} tone
 */
export function say(words, tone) {
  required("#words").textContent = words;
  required("#game").dataset.tone = words && tone;
  if (words) announce(words);
}
