/** @import { Host, Move } from "./types.js" */

/**
 * The server's preview of the one move that the player is considering.
 * @template View
 */
export class Foresight {
  /** @type {View | null} null until the server has answered */
  board = null;
  #question = "";

  /**
   * @param {Host<View>} host
   * @param {() => void} onAnswer
   */
  constructor(host, onAnswer) {
    this.host = host;
    this.onAnswer = onAnswer;
  }

  /**
   * @param {Move | undefined} move
   * @param {number} actionCount tells one position from the next
   * @returns {View | null} what is known so far
   */
  of(move, actionCount) {
    const question = move ? JSON.stringify([move, actionCount]) : "";
    if (question !== this.#question) {
      this.#question = question;
      this.board = null;
      if (move) this.#ask(move, question);
    }
    return this.board;
  }

  /** An answer that is still on its way will be dropped. */
  forget() {
    this.of(undefined, 0);
  }

  /**
   * Has the server say why a move that isn't on offer can't be made.
   * @param {Move} move
   */
  async explain(move) {
    const { refusal } = await this.host.preview(move);
    if (refusal) this.host.notify(refusal);
  }

  /**
   * @param {Move} move
   * @param {string} question
   */
  async #ask(move, question) {
    const { board } = await this.host.preview(move);
    if (!board || question !== this.#question) return;
    this.board = board;
    this.onAnswer();
  }
}
