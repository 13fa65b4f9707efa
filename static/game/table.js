import { Refusal } from "../js/api.js";
import { required } from "../js/dom.js";
import { Archive } from "./archive.js";
import { Connection } from "./connection.js";
import { Cover } from "./cover.js";
import { Display } from "./display.js";
import { draftFor } from "./draft.js";
import { lastMoveOf, readLine } from "./lines.js";
import { pause } from "./motion.js";
import { announce, forgetNotices, notify, notifyOfFailure, reasonFor, withdrawQuestion } from "./notices.js";
import { PACES, Pacer } from "./pacer.js";
import { agreesToPay, canPay, refreshBalance } from "./payment.js";
import { Recap } from "./recap.js";
import { Seating } from "./seating.js";
import { Sidebar } from "./sidebar.js";
import { playSound } from "./sound.js";
import { headline } from "./wording.js";

/** @import { Board, GameEvent, GameModule, Move, Page, Preview, Turn, Viewpoint } from "./types.js" */

const LOOK_BEFORE_COVER_MS = 900;

/**
 * Decides which turn is on the board, and takes the board's moves to the server. It fires `draw`
 * when it has drawn, and `seek` when the reader asks for another position.
 */
export class Table extends EventTarget {
  /** @type {Board | null} null behind the cover screen */
  #board = null;
  /** @type {Turn | null} an earlier position, or another's view, that the reader is looking at */
  #past = null;
  /** @type {number | null} the count of actions that they last asked to see */
  #wanted = null;
  /** @type {{nonce: number | null, expected: unknown} | null} */
  #sending = null;
  /** @type {unknown} */
  #drawn = null;
  /** @type {Map<string, Promise<Preview>>} */
  #previews = new Map();
  #paying = false;
  #changingSeat = false;

  /**
   * @param {GameModule} game
   * @param {Page} page
   * @param {number} skew
   */
  constructor(game, page, skew) {
    super();
    const { turn, ownSeats, replay, runLength } = page;
    this.display = new Display(page);
    /** @type {Viewpoint} */
    this.viewpoint = replay.view;
    this.game = game;
    /** The newest turn that has been shown. The connection may know of later ones. */
    this.turn = turn;
    this.seating = new Seating(game, turn.players, ownSeats);
    this.cover = new Cover(this.seating);
    this.pacer = new Pacer(
      {
        show: (next) => this.#show(next),
        isUrgent: (next) => this.#answersOwnMove(next),
        onIdle: () => this.#handOver(),
      },
      this.seating.isPlayer ? PACES.player : PACES.spectator,
    );
    this.connection = new Connection(page, this.seating.isPlayer, {
      onTurn: (next) => {
        this.recap.hear(next);
        this.pacer.add(next);
        this.sidebar.drawLag(this.#lag);
      },
      onLink: (link) => {
        required("#offline").hidden = link !== "lost";
        if (link === "made") this.#handOver();
      },
    });
    this.archive = new Archive(this.connection, runLength);
    this.recap = new Recap(this.seating, this.connection, () => this.#draw());
    this.sidebar = new Sidebar(this.seating, this.connection, skew, (count) => this.lookAt(count));
  }

  /** The count of actions that the board shows. */
  get at() {
    return (this.#past ?? this.turn).actionCount;
  }

  /** The count that it will show, once that position has been fetched. */
  get wanted() {
    return this.#wanted ?? this.turn.actionCount;
  }

  get #lag() {
    return this.seating.isPlayer ? 0 : this.connection.latest.actionCount - this.turn.actionCount;
  }

  /** @param {number | null} at the count of actions to open at; null for the present */
  async start(at) {
    this.#setUpBoard();
    await this.turnTo(at ?? Infinity);
    // Until a shared device has a seat in view, the server would pick one for it.
    if (this.seating.nextAtDevice(this.turn) === undefined) this.connection.start();
    else this.#handOver().then(() => this.connection.start());
  }

  /** @param {number} actions how far to step from the position on the board */
  step(actions) {
    return this.lookAt(this.wanted + actions);
  }

  /** @param {number} actionCount any count from the present on returns to the live game */
  lookAt(actionCount) {
    this.dispatchEvent(new Event("seek"));
    return this.turnTo(actionCount);
  }

  /** @param {Viewpoint} viewpoint */
  lookFrom(viewpoint) {
    this.viewpoint = viewpoint;
    return this.turnTo(this.wanted);
  }

  /**
   * Resolves when the position is on the board, and any animation is over.
   * @param {number} actionCount
   * @param {number} [speed]
   */
  async turnTo(actionCount, speed = 1) {
    if (!this.#board) return;
    const { viewpoint, turn } = this;
    const at = Math.min(Math.max(0, actionCount), turn.actionCount);
    const wanted = (this.#wanted = at < turn.actionCount || viewpoint !== null ? at : null);
    try {
      const past = wanted === null ? null : await this.archive.turnAt(wanted, viewpoint, turn);
      if (this.#wanted !== wanted || this.viewpoint !== viewpoint) return;
      const [from, to] = [this.#past ?? this.turn, past ?? this.turn];
      this.#past = past;
      if (to !== from)
        announce(lastMoveOf(to, this.seating) || gettext("The start of the game."));
      await this.#draw(to.actionCount === from.actionCount + 1 ? to.events : [], speed);
    } catch (error) {
      this.#wanted = this.#past?.actionCount ?? null;
      notifyOfFailure(error);
      this.#draw();
    }
  }

  catchUp() {
    this.pacer.skipToNewest();
    this.sidebar.drawLag(0);
  }

  /** @param {"resign" | "abort" | "claim"} how */
  async leave(how) {
    try {
      this.connection.receive(await this.connection.call("POST", how));
    } catch (error) {
      this.#recover(error, reasonFor(error));
    }
  }

  /**
   * @param {Move} move
   * @param {unknown} expected
   */
  async #play(move, expected) {
    const { nonce, validMoves } = this.turn;
    if (!validMoves || this.#sending || this.#paying || this.#past) return false;
    try {
      if (move.pay && !(await this.#agreesToPay(move.price))) return false;
      notify("");
      this.#sending = { nonce, expected };
      this.#draw();
      playSound("move");
      this.connection.receive(
        await this.connection.call("POST", "move", { body: { ...move, nonce } }),
      );
      return true;
    } catch (error) {
      // With no answer the move may still have been made, and its nonce keeps it from counting twice.
      const unanswered = gettext(
        "No answer came for that move. If it isn't on the board once you are back online, make it again.",
      );
      this.#sending = null;
      this.#recover(error, error instanceof Refusal ? error.message : unanswered);
      return false;
    } finally {
      if (move.pay) refreshBalance().catch(() => {});
    }
  }

  /** @param {number} price */
  async #agreesToPay(price) {
    this.#paying = true;
    return agreesToPay(price).finally(() => (this.#paying = false));
  }

  /**
   * @param {unknown} error
   * @param {string} reason
   */
  #recover(error, reason) {
    notify(readLine(reason, this.seating));
    this.#draw();
    if (error instanceof Refusal && error.turn) this.connection.receive(error.turn);
    else this.connection.resync();
  }

  /** @param {Move} move */
  #preview(move) {
    const key = JSON.stringify(move);
    const preview =
      this.#previews.get(key) ??
      this.connection.call("POST", "preview", { body: move }).catch((error) => {
        if (error?.status !== 422) this.#previews.delete(key);
        if (error?.turn) this.connection.receive(error.turn);
        return { refusal: readLine(reasonFor(error), this.seating) };
      });
    this.#previews.set(key, preview);
    return preview;
  }

  /** @param {Turn} turn */
  #answersOwnMove(turn) {
    return this.#sending !== null && turn.nonce !== this.#sending.nonce;
  }

  /** @param {Turn} turn */
  #show(turn) {
    const before = this.turn;
    if (turn.seat !== before.seat) return;
    // A turn is sent again for an offer of a draw. A board knows a half-made move by its identity.
    const isSame = turn.actionCount === before.actionCount;
    if (isSame && JSON.stringify(turn.validMoves) === JSON.stringify(before.validMoves))
      turn.validMoves = before.validMoves;
    const isOwnMove = this.#answersOwnMove(turn);
    if (isOwnMove || turn.result) this.#sending = null;
    if ((this.#paying && turn.nonce !== before.nonce) || (turn.result && !before.result))
      withdrawQuestion();
    this.turn = turn;
    this.#previews.clear();
    if (this.#board) this.sidebar.tell(before, turn, isOwnMove);
    const isNext = turn.actionCount > before.actionCount && !this.#past;
    return this.#draw(isNext ? turn.events : []);
  }

  /** @param {GameEvent[]} events */
  #draw(events = [], speed = 1) {
    const [live, sending, before] = [!this.#past, this.#sending, this.#drawn];
    const turn =
      this.#past ?? (sending?.expected ? { ...this.turn, board: sending.expected } : this.turn);
    const moves = (live && !sending && turn.validMoves) || [];
    // The clock of a turn that is shown late has already stopped.
    const present = this.#lag ? { ...this.turn, timeoutAt: null } : this.turn;
    this.sidebar.draw(present, this.#board && turn, this.viewpoint);
    this.sidebar.drawLag(this.#lag);
    const recent = this.recap.draw(this.#past ?? this.turn, this.#board, live);
    this.dispatchEvent(new Event("draw"));
    this.#drawn = this.#board && turn.board;
    if (!this.#board) return undefined;
    return this.display.draw(this.#board, {
      turn,
      moves,
      events,
      recent: sending ? [] : recent,
      before,
      live,
      speed,
      sending: live && sending !== null,
    });
  }

  #setUpBoard() {
    this.#board = this.game.createBoard({
      boardElement: required("#board"),
      panelElement: required("#panel"),
      isPlayer: this.seating.isPlayer,
      canPay,
      play: (move, expected) => this.#play(move, expected),
      preview: (move) => this.#preview(move),
      draft: draftFor(() => this.turn),
      nameOf: (seat) => this.seating.nameOf(seat),
      notify,
      announce,
    });
  }

  #takeBoardAway() {
    this.#board?.destroy?.();
    this.#board = this.#past = this.#wanted = null;
    required("#board").replaceChildren();
    required("#panel").replaceChildren();
    forgetNotices();
    this.#draw();
  }

  /** On a shared device, goes over to the seat that is to move. Its view is fetched only then. */
  async #handOver() {
    const seat = this.seating.nextAtDevice(this.turn);
    if (this.#changingSeat || !this.pacer.isIdle) return;
    if (seat === undefined) return void (this.turn.result && this.#uncover());
    this.#changingSeat = true;
    try {
      if (!this.#board || this.game.hasSecrets(this.turn)) {
        if (this.#board && this.turn.seat !== null) await pause(LOOK_BEFORE_COVER_MS);
        this.#takeBoardAway();
        await this.cover.show(seat);
      }
      await this.connection.changeSeat(seat);
    } catch {
      return void this.connection.resync();
    } finally {
      this.#changingSeat = false;
    }
    this.turn = this.connection.latest;
    this.#past = this.#wanted = null;
    this.#previews.clear();
    this.#uncover();
    announce(headline(this.turn, this.seating));
    this.#handOver();
  }

  #uncover() {
    const wasCovered = !this.#board;
    if (wasCovered) this.#setUpBoard();
    this.cover.lift();
    this.#draw();
    const entrance = required("#board").querySelector("[tabindex='0']");
    if (wasCovered && entrance instanceof HTMLElement) entrance.focus({ preventScroll: true });
  }
}
