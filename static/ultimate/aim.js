/** @import { Host, Move } from "../game/types.js" */
/** @import { View } from "./view.js" */

const SETTLE_MS = 80;

/** The move that the player is weighing, and the server's picture of it. */
export class Aim {
  /** @type {Move | undefined} */
  move;
  /** @type {View | undefined} */
  after;
  #key = "";
  #timer = 0;

  /**
   * @param {Host<View>} host
   * @param {() => void} onPreview
   */
  constructor(host, onPreview) {
    this.host = host;
    this.onPreview = onPreview;
  }

  /** @param {Move | undefined} move is previewed once the pointer has rested on it */
  at(move) {
    const key = JSON.stringify(move) ?? "";
    if (key === this.#key) return;
    clearTimeout(this.#timer);
    [this.#key, this.move, this.after] = [key, move, undefined];
    if (!move) return;
    const timer = (this.#timer = setTimeout(async () => {
      const { board } = await this.host.preview(move);
      if (this.#timer !== timer || this.#key !== key) return;
      this.after = board;
      this.onPreview();
    }, SETTLE_MS));
  }
}
