import { pause } from "./motion.js";

/** @import { Turn } from "./types.js" */

const DWELL_MS = 450;
const LONGEST_ANIMATION_MS = 2000;
const MOST_WAITING = 4;

/** Shows turns one at a time, each for long enough to be seen, and never far behind the game. */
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
   */
  constructor(stage) {
    this.stage = stage;
  }

  get isIdle() {
    return !this.#busy;
  }

  /** @param {Turn} turn */
  add(turn) {
    this.#waiting = [...this.#waiting, turn].slice(-MOST_WAITING);
    if (!this.#busy) this.#run();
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
    const dwell = this.#waiting.length < MOST_WAITING ? DWELL_MS : DWELL_MS / 3;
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
