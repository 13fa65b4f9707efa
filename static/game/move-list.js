import { html, required } from "../js/dom.js";
import { readLine } from "./lines.js";

/** @import { Connection } from "./connection.js" */
/** @import { Teller } from "./lines.js" */
/** @import { Turn, Viewpoint } from "./types.js" */

/** The game's actions in words, as the seat in view may know them. */
export class MoveList {
  #list = required("#moves");
  /** @type {string[]} */
  #lines = [];
  #count = 0;
  #marked = 0;
  #loading = false;
  /** @type {number | null | undefined} */
  #seat;
  /** @type {Viewpoint} */
  #viewpoint = null;

  /**
   * @param {Connection} connection
   * @param {Teller} teller
   * @param {(actionCount: number) => void} onChoose
   */
  constructor(connection, teller, onChoose) {
    this.teller = teller;
    this.connection = connection;
    new ResizeObserver(() => this.#scroll()).observe(this.#list);
    this.#list.addEventListener("click", ({ target }) => {
      const button = /** @type {Element} */ (target).closest("button");
      if (button) onChoose(Number(button.value));
    });
  }

  clear() {
    this.#seat = undefined;
    this.#lines = [];
    this.#count = 0;
    this.#list.replaceChildren();
  }

  /**
   * @param {Turn} turn
   * @param {number} marked the count of actions that the board shows
   * @param {Viewpoint} viewpoint
   */
  draw(turn, marked, viewpoint) {
    if (turn.seat !== this.#seat || viewpoint !== this.#viewpoint) this.clear();
    this.#viewpoint = viewpoint;
    this.#seat = turn.seat;
    this.#count = turn.actionCount;
    this.#marked = marked;
    const first = turn.actionCount - turn.recentMoves.length;
    if (viewpoint === null)
      turn.recentMoves.forEach((line, index) => (this.#lines[first + index] = line));
    this.#render();
    if (Object.keys(this.#lines).length < this.#count) this.#load();
  }

  async #load() {
    if (this.#loading) return;
    this.#loading = true;
    const { seat } = this.connection.latest;
    const query = { view: this.#viewpoint };
    const answer = await this.connection.call("GET", "history", { query }).catch(() => null);
    this.#loading = false;
    if (!answer || this.#seat === undefined) return;
    if (seat !== this.#seat || query.view !== this.#viewpoint) return void this.#load();
    Object.assign(this.#lines, answer.history);
    this.#list.replaceChildren();
    this.#render();
  }

  #render() {
    const list = this.#list;
    const drawn = Number(list.lastElementChild?.querySelector("button")?.value ?? 0);
    for (let index = drawn; index < this.#count; index++) {
      if (index in this.#lines)
        list.append(entry(readLine(this.#lines[index], this.teller), index + 1));
    }
    const was = list.querySelector("[aria-current]");
    const now = list.querySelector(`button[value="${this.#marked}"]`);
    if (was === now) return;
    was?.removeAttribute("aria-current");
    was?.setAttribute("tabindex", "-1");
    if (!(now instanceof HTMLElement)) return;
    now.setAttribute("aria-current", "step");
    now.tabIndex = 0;
    if (list.contains(document.activeElement)) now.focus({ preventScroll: true });
    this.#scroll();
  }

  /** Not by scrollIntoView, which would drag a phone's page away from the board. */
  #scroll() {
    const list = this.#list;
    const now = list.querySelector("[aria-current]");
    if (now instanceof HTMLElement)
      list.scrollTop = now.offsetTop - (list.clientHeight - now.offsetHeight) / 2;
  }
}

/**
 * Numbered by actions, as links and clips count them. A turn of Tactics has several.
 * @param {string} words
 * @param {number} actionCount
 */
function entry(words, actionCount) {
  const parts = [html("span", { class: "number" }, String(actionCount)), " ", html("span", {}, words)];
  return html(
    "li",
    {},
    html("button", { type: "button", value: actionCount, tabindex: -1 }, ...parts),
  );
}
