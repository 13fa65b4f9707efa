import { Cursor } from "../game/cursor.js";
import { Foresight } from "../game/foresight.js";
import { Panel } from "./panel.js";
import { Room } from "./room.js";
import { bringsNewLoad } from "./view.js";
import { Wall } from "./wall.js";
import { outcome } from "./words.js";

/** @import { Host, Scene } from "../game/types.js" */
/** @import { View } from "./view.js" */

/** Turns pointing into previews, and picking into moves. */
export class Play {
  #wall = new Wall();
  /** @type {number | null} */
  #pointed = null;
  /** @type {number | null} tapped once, or on its way to the server */
  #chosen = null;

  get #isNewLoad() {
    return bringsNewLoad(this.scene.turn.events);
  }

  /**
   * @param {Host<View>} host
   * @param {Scene<View>} scene
   */
  constructor(host, scene) {
    this.host = host;
    this.scene = scene;
    this.room = new Room(host, this.#wall.element);
    this.panel = new Panel(() => this.#pass());
    this.foresight = new Foresight(host, () => this.#render());
    this.cursor = new Cursor(
      this.#wall.machines.map(({ element }) => element),
      0,
    );
    this.cursor.listenOn(this.#wall.element, {
      onPoint: (cell) => {
        if (cell === this.#pointed) return;
        this.#pointed = cell;
        this.#render();
      },
      onPick: (cell, byTouch) => this.#pick(cell, byTouch),
    });
    host.boardElement.append(this.room.element);
    host.panelElement.append(this.panel.element);
  }

  /** @param {Scene<View>} scene */
  draw(scene) {
    const { turn, events } = scene;
    const hasMovedOn = turn.actionCount !== this.scene.turn.actionCount;
    // A pointer at rest previews nothing, or it would hide the marks of the move just made.
    if (hasMovedOn) this.#chosen = this.#pointed = null;
    this.scene = scene;
    const washed = hasMovedOn ? this.#wall.wash(turn.board, events) : undefined;
    this.room.draw(scene);
    this.#render();
    return washed;
  }

  destroy() {
    this.room.destroy();
    this.foresight.stop();
    this.#wall.stop();
  }

  /** @param {number | null} cell */
  #moveAt(cell) {
    return this.scene.moves.find((move) => move.cell === cell);
  }

  /**
   * @param {number} cell
   * @param {boolean} byTouch
   */
  async #pick(cell, byTouch) {
    if (!this.scene.moves.length) return;
    const move = this.#moveAt(cell);
    const isSure = !byTouch || cell === this.#chosen;
    this.#chosen = move ? cell : null;
    if (!move) this.foresight.explain({ cell });
    else if (isSure && !(await this.host.play(move))) this.#chosen = null;
    this.#render();
  }

  #pass() {
    const move = this.scene.moves.find((each) => each.pass);
    if (!move) return;
    // The button is about to go, and the keyboard's place with it.
    if (this.panel.pass.matches(":focus-visible")) this.cursor.focus();
    this.host.play(move);
  }

  #render() {
    const { turn, moves, sending } = this.scene;
    const considered = this.#moveAt(this.#pointed) ?? this.#moveAt(this.#chosen);
    const foreseen = sending
      ? this.foresight.board
      : this.foresight.of(considered, turn.actionCount);
    const playable = moves.flatMap(({ cell }) => cell ?? []);
    const mustPass = moves.some((move) => move.pass);
    this.#wall.draw(turn.board, foreseen, playable, turn.seat);
    this.#wall.markChosen(foreseen ? null : this.#chosen);
    const isOver = turn.result !== null;
    const advice = this.host.isPlayer && !isOver ? this.#advice(foreseen, mustPass) : "";
    const awaitsTap = this.#chosen !== null && !sending;
    this.panel.advice.classList.toggle("awaiting", awaitsTap || mustPass);
    this.panel.draw(turn.board, { advice, mustPass, isOver, isNewLoad: this.#isNewLoad });
  }

  /**
   * @param {View | null} foreseen
   * @param {boolean} mustPass
   */
  #advice(foreseen, mustPass) {
    if (mustPass) return gettext("You have no cat on the wall, so you must pass.");
    const awaitsTap = this.#chosen !== null && !this.scene.sending;
    if (!foreseen && awaitsTap) return gettext("Tap again to play.");
    if (!foreseen)
      return gettext("Give up one of your cats, and your colour runs along its diagonals.");
    return awaitsTap ? `${outcome(foreseen)} ${gettext("Tap again to play.")}` : outcome(foreseen);
  }
}
