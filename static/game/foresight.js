import { pause } from "./motion.js";

/** @import { Host, Move } from "./types.js" */

/**
 * The one move that the player is considering, and the server's preview of it.
 * @template View
 */
export class Foresight {
  /** @type {Move | undefined} */
  move;
  /** @type {View | null} null until the server has answered */
  board = null;
  #question = "";
  #isStopped = false;

  /**
   * @param {Host<View>} host
   * @param {() => void} onAnswer
   * @param {number} [restMs] how long the pointer must rest on a move before the server is asked
   */
  constructor(host, onAnswer, restMs = 0) {
    this.host = host;
    this.onAnswer = onAnswer;
    this.restMs = restMs;
  }

  /**
   * @param {Move | undefined} move
   * @param {number} actionCount tells one position from the next
   * @returns {View | null} what is known so far
   */
  of(move, actionCount) {
    const question = move ? JSON.stringify([move, actionCount]) : "";
    if (question !== this.#question) {
      [this.#question, this.move, this.board] = [question, move, null];
      if (move) this.#ask(move, question);
    }
    return this.board;
  }

  /** Drops any answer that is still on its way: the next seat at the device must not see it. */
  stop() {
    this.#isStopped = true;
    this.#question = "";
  }

  /**
   * Has the server say why a move that isn't on offer can't be made.
   * @param {Move} move
   */
  async explain(move) {
    const { refusal } = await this.host.preview(move);
    if (refusal && !this.#isStopped) this.host.notify(refusal);
  }

  /**
   * @param {Move} move
   * @param {string} question
   */
  async #ask(move, question) {
    if (this.restMs) await pause(this.restMs);
    if (question !== this.#question) return;
    const { board } = await this.host.preview(move);
    if (!board || question !== this.#question) return;
    this.board = board;
    this.onAnswer();
  }
}
