import { all, required } from "../js/dom.js";
import { explanation } from "./endings.js";
import { lastMoveOf } from "./lines.js";
import { MoveList } from "./move-list.js";
import { announce, warn } from "./notices.js";
import { Outcome } from "./outcome.js";
import { Players } from "./players.js";
import { playSound } from "./sound.js";
import { headline, moveOutOf } from "./wording.js";

/** @import { Connection } from "./connection.js" */
/** @import { Seating } from "./seating.js" */
/** @import { Turn, Viewpoint } from "./types.js" */

const LAG_WORTH_A_JUMP = 2;

/** All that the page says of a game outside its board. */
export class Sidebar {
  #title = document.title;

  /**
   * @param {Seating} seating
   * @param {Connection} connection
   * @param {number} skew
   * @param {(actionCount: number) => void} lookAt
   */
  constructor(seating, connection, skew, lookAt) {
    this.seating = seating;
    this.players = new Players(seating, skew);
    this.moves = new MoveList(connection, seating, lookAt);
    this.outcome = new Outcome(seating, connection.latest);
  }

  /**
   * @param {Turn} turn the game as it stands
   * @param {Turn | null} onBoard that turn or an earlier one; null behind the cover screen
   * @param {Viewpoint} viewpoint
   */
  draw(turn, onBoard, viewpoint) {
    const { seating } = this;
    const isCalled = turn.toMove.some((seat) => seating.isYou(seat));
    const inPast = onBoard !== null && onBoard.actionCount < turn.actionCount;
    const isReplaying = inPast && turn.result !== null;
    const status = isReplaying
      ? moveOutOf(onBoard.actionCount, turn.actionCount)
      : headline(turn, seating);
    document.title = `${isCalled ? "● " : ""}${status} · ${this.#title}`;
    required("#status").textContent = status;
    required("#game").classList.toggle("before-the-end", isReplaying && !seating.isPlayer);
    warn(onBoard && !onBoard.result ? seating.game.warning?.(onBoard.board, seating.nameOf) : "");
    required("#game").classList.toggle("your-turn", isCalled);
    required("#game").classList.toggle("over", turn.result !== null || seating.hasLeft(turn));
    required("#to-live").hidden = !inPast || turn.result !== null;
    for (const step of all("[data-step]")) {
      const goesBack = Number(step.dataset.step) < 0;
      step.ariaDisabled = String(goesBack ? !onBoard?.actionCount : !inPast);
    }
    const mayLeave =
      onBoard && !turn.result && turn.seat !== null && !seating.isOut(turn, turn.seat);
    document.querySelector("#resign")?.toggleAttribute("hidden", !mayLeave || turn.canAbort);
    document.querySelector("#abort")?.toggleAttribute("hidden", !mayLeave || !turn.canAbort);
    this.players.draw(turn, onBoard);
    this.outcome.draw(turn);
    if (onBoard) this.moves.draw(turn, onBoard.actionCount, viewpoint);
    else this.moves.clear();
  }

  /** @param {number} actions that have been played, and are yet to be shown */
  drawLag(actions) {
    required("#catch-up").hidden = actions < LAG_WORTH_A_JUMP || !required("#to-live").hidden;
    required("#catch-up span").textContent = `+${actions}`;
  }

  /**
   * Says and sounds what has changed.
   * @param {Turn} before
   * @param {Turn} turn
   * @param {boolean} isOwnMove which clicked when it was sent
   */
  tell(before, turn, isOwnMove) {
    const { seating } = this;
    if (turn.actionCount > before.actionCount) {
      const sound = seating.game.soundOf(turn.events);
      if (!isOwnMove || sound !== "move") playSound(sound);
      announce(lastMoveOf(turn, seating));
    }
    const hasJustLeft = seating.hasLeft(turn) && !seating.hasLeft(before);
    if ((turn.result && !before.result) || hasJustLeft) {
      playSound("end");
      if (seating.isPlayer) scrollTo(0, 0);
      announce(`${headline(turn, seating)}. ${explanation(turn, seating)}`);
    } else if (turn.validMoves && !before.validMoves) {
      playSound("turn");
      announce(headline(turn, seating));
    }
  }
}
