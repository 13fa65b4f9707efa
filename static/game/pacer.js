import { pause } from "./motion.js";

/** @import { Turn } from "./types.js" */

const LONGEST_ANIMATION_MS = 2000;

/** A player must never be far behind the game. A spectator would rather see all of it. */
export const PACES = {
  player: { dwellMs: 450, mostWaiting: 4 },
  spectator: { dwellMs: 1000, mostWaiting: 600 },
};

/** Shows turns one at a time, each for long enough to be seen. */
export class Pacer {
  /** @type {Turn[]} */
  #waiting = [];
  #busy = false;
  #shownAt = 0;

  /**
   * @param {object} stage
   * @param {(turn: Turn) => void | Promise<unknown>} stage.show
   * @param {(turn: Turn) => boolean} stage.isUrgent
   * @param {() => void} stage.onIdle
   * @param {typeof PACES.player} pace
   */
  constructor(stage, pace) {
    this.pace = pace;
    this.stage = stage;
  }

  get isIdle() {
    return !this.#busy;
  }

  /** @param {Turn} turn */
  add(turn) {
    this.#waiting = [...this.#waiting, turn].slice(-this.pace.mostWaiting);
    if (!this.#busy) this.#run();
  }

  skipToNewest() {
    this.#waiting = this.#waiting.slice(-1);
    this.#shownAt = -Infinity;
  }

  async #run() {
    this.#busy = true;
    try {
      while (this.#waiting.length) await this.#showNext();
    } finally {
      this.#busy = false;
    }
    this.stage.onIdle();
  }

  async #showNext() {
    const { dwellMs, mostWaiting } = this.pace;
    const dwell = this.#waiting.length < mostWaiting ? dwellMs : dwellMs / 3;
    const early = this.#shownAt + dwell - performance.now();
    // A hidden tab's timers are slowed, and its title and sound must not wait for them.
    if (early > 0 && !document.hidden && !this.stage.isUrgent(this.#waiting[0])) await pause(early);
    const [turn, ...rest] = this.#waiting;
    this.#waiting = rest;
    this.#shownAt = performance.now();
    const shown = this.stage.show(turn);
    if (!document.hidden) await Promise.race([shown, pause(LONGEST_ANIMATION_MS)]);
  }
}
