import { announce, notifyOfFailure } from "../game/notices.js";
import { api, Refusal } from "../js/api.js";
import { required } from "../js/dom.js";
import { Marks } from "./marks.js";
import { Summary } from "./summary.js";
import { Verdict } from "./verdict.js";
import { marksOf } from "./words.js";

/** @import { Table } from "../game/table.js" */
/** @import { Report } from "./types.js" */

const POLL_MS = 1000;
const SLOW_POLL_MS = 4000;

/** Follows a review until it is ready, and shows each finding as soon as it comes. */
export class Review {
  #marks = new Marks();
  /** @type {Verdict | undefined} */
  #verdict;
  #timer = 0;

  /**
   * @param {Table} table
   * @param {HTMLElement} element
   */
  constructor(table, element) {
    this.table = table;
    this.element = element;
    this.asker = required("[value=review]", element);
    this.summary = new Summary(table.seating);
  }

  /** The slip that the board shows, if any. */
  get slip() {
    return this.#verdict?.shown?.label ? this.#verdict.shown : null;
  }

  /** @param {"POST" | "GET"} method the first asks for it */
  async follow(method) {
    let wait = SLOW_POLL_MS;
    try {
      const advice = await import(String(this.element.dataset.advice));
      /** @type {Report} */
      const report = await api(method, `/games/${this.table.turn.gameId}/review`);
      this.#verdict ??= new Verdict(this.table, advice);
      this.#draw(report, this.#verdict);
      if (report.status === "ready" && this.#timer) announce(gettext("The review is ready."));
      if (report.status === "working" && !document.hidden) wait = POLL_MS;
      if (report.status === "queued" && method === "POST") wait = POLL_MS;
      if (!["queued", "working"].includes(report.status)) return;
    } catch (error) {
      // A server that is restarting goes on with the review by itself.
      const isFinal = error instanceof Refusal && error.status < 500 && error.status !== 429;
      if (method === "POST" || isFinal) return notifyOfFailure(error);
    }
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.follow("GET"), wait);
  }

  /**
   * @param {Report} report
   * @param {Verdict} verdict
   */
  #draw(report, verdict) {
    const { status, actions, of } = report;
    const mayAsk = status === "failed" || status === "unasked";
    if (!mayAsk && document.activeElement === this.asker)
      required("[value=try]", this.element).focus({ preventScroll: true });
    this.asker.hidden = !mayAsk;
    if (status === "unasked") return;
    if (!this.summary.element.isConnected) {
      this.element.prepend(verdict.element);
      this.element.append(this.summary.element);
    }
    verdict.element.hidden = !actions.length;
    verdict.show(actions);
    this.summary.draw(report);
    this.#marks.draw(actions.filter((each) => marksOf(each).length), of);
  }
}
