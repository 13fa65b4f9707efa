import { html, required } from "../js/dom.js";
import { moveOutOf } from "./wording.js";

/** @import { Table } from "./table.js" */
/** @typedef {{actionCount: number, seat: number, reasoning: string}} Remark */

const ACTIONS_LOOKED_BACK = 8;

/** What each seat last said about its move, as of the position on the board. */
export class Reasoning {
  #element = required("#reasoning");
  #words = required(".reasoning-words");
  /** @type {Map<number, Remark>} by count of actions */
  #remarks = new Map();
  /** @type {Map<number, number>} by a run's start, the last action that has been fetched */
  #fetched = new Map();
  #isFetching = false;
  #wasOver = false;
  #shown = "";

  /**
   * @param {Table} table
   * @param {number} runLength
   */
  constructor(table, runLength) {
    this.table = table;
    this.runLength = runLength;
    this.#wasOver = table.turn.result !== null;
    // Its place is kept from the start, so that the page doesn't jump when the words come.
    this.#element.hidden = !(this.#wasOver && this.#element.dataset.readable === "now");
    table.addEventListener("draw", () => this.#update());
  }

  async #update() {
    if (!this.table.turn.result && this.#element.dataset.readable !== "now") return;
    this.#draw();
    if (this.#isFetching) return;
    this.#isFetching = true;
    try {
      while (await this.#fetchMore()) this.#draw();
    } catch {
      // The connection tells the reader of its faults, and the next drawing asks again.
    } finally {
      this.#isFetching = false;
    }
  }

  /** False if the position on the board needs nothing more. */
  async #fetchMore() {
    const { at, turn, connection } = this.table;
    // The end opens what was private until then.
    if (turn.result && !this.#wasOver) this.#fetched.clear();
    this.#wasOver = turn.result !== null;
    for (const count of [at, at - ACTIONS_LOOKED_BACK + 1].filter((each) => each > 0)) {
      const start = count - 1 - ((count - 1) % this.runLength);
      const after = this.#fetched.get(start) ?? start;
      if (after >= count) continue;
      /** @type {{actions: Remark[]}} */
      const { actions } = await connection.call("GET", "reasoning", { query: { after } });
      for (const remark of actions) this.#remarks.set(remark.actionCount, remark);
      this.#fetched.set(start, Math.min(start + this.runLength, turn.actionCount));
      return true;
    }
    return false;
  }

  #draw() {
    const { at, turn, seating } = this.table;
    /** @type {Remark[]} */
    const latest = [];
    for (let count = at; count > at - ACTIONS_LOOKED_BACK; count--) {
      const remark = this.#remarks.get(count);
      if (remark && !latest.some(({ seat }) => seat === remark.seat)) latest.push(remark);
    }
    if (this.#remarks.size) this.#element.hidden = false;
    const shown = [turn.actionCount, ...latest.map((remark) => remark.actionCount)].join();
    if (shown === this.#shown) return;
    this.#shown = shown;
    this.#words.replaceChildren(
      ...latest.map(({ actionCount, seat, reasoning }) =>
        html(
          "div",
          { "data-seat": seat },
          html("strong", {}, html("bdi", {}, seating.nameOf(seat))),
          html("small", {}, moveOutOf(actionCount, turn.actionCount)),
          html("p", { dir: "auto" }, reasoning),
        ),
      ),
    );
    this.#words.scrollTop = 0;
  }
}
