/** @import { Connection } from "./connection.js" */
/** @import { Turn, Viewpoint } from "./types.js" */

const MOST_RUNS_KEPT = 12;
const FETCH_AHEAD = 8;

/** A game's earlier positions, fetched a run at a time. Only the runs last used are kept. */
export class Archive {
  /** @type {Map<string, Promise<Partial<Turn>[]>>} */
  #runs = new Map();

  /**
   * @param {Connection} connection
   * @param {number} runLength
   */
  constructor(connection, runLength) {
    this.connection = connection;
    this.runLength = runLength;
  }

  /**
   * @param {number} at a count of actions
   * @param {Viewpoint} viewpoint
   * @param {Turn} present which supplies all that a position lacks
   * @returns {Promise<Turn>}
   */
  async turnAt(at, viewpoint, present) {
    const position = (await this.#runHolding(at, viewpoint, present))[at % this.runLength];
    const ahead = at + FETCH_AHEAD;
    if (ahead < present.actionCount) this.#runHolding(ahead, viewpoint, present).catch(() => {});
    if (at === present.actionCount) return { ...present, ...position, toMove: present.toMove };
    const played = { validMoves: undefined, result: null, timeoutAt: null, canAbort: false };
    return { ...present, ...position, ...played, event: "waiting" };
  }

  /**
   * @param {number} at
   * @param {Viewpoint} view
   * @param {Turn} present
   */
  #runHolding(at, view, { seat, actionCount }) {
    const first = at - (at % this.runLength);
    // The last run of a game in play grows, and is then a different run.
    const key = [seat, view, first, Math.min(first + this.runLength - 1, actionCount)].join();
    const run =
      this.#runs.get(key) ??
      this.connection.call("GET", "positions", { query: { at: first, view } }).then(
        (answer) => answer.positions,
        (error) => {
          this.#runs.delete(key);
          throw error;
        },
      );
    this.#runs.delete(key);
    this.#runs.set(key, run);
    for (const stale of [...this.#runs.keys()].slice(0, -MOST_RUNS_KEPT)) this.#runs.delete(stale);
    return run;
  }
}
