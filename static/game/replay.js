import { html, required } from "../js/dom.js";
import { filled } from "../js/text.js";
import { LeadGraph } from "./lead-graph.js";
import { pause } from "./motion.js";
import { linkToMove } from "./move-link.js";
import { moveOutOf } from "./wording.js";

/** @import { Table } from "./table.js" */
/** @import { Page } from "./types.js" */

const ACTION_MS = 1000;
const ADDRESS_DELAY_MS = 400;

/** The controls of a finished game: scrub, play, speed and whose view. */
export class Replay {
  #element = required("#replay");
  #scrubber = /** @type {HTMLInputElement} */ (required("#scrubber"));
  #speed = /** @type {HTMLSelectElement} */ (required("#speed"));
  #autoplay = required("#autoplay");
  /** @type {symbol | null} new at each press of Play, so that an earlier loop stops */
  #playing = null;
  #addressTimer = 0;

  /**
   * @param {Table} table
   * @param {Page["replay"]} asked
   */
  constructor(table, asked) {
    this.table = table;
    this.graph = new LeadGraph(table.seating, (at) => table.lookAt(at));
    this.#offerViewpoints(asked.view);
    this.#scrubber.addEventListener("input", () => table.lookAt(this.#scrubber.valueAsNumber));
    this.#autoplay.addEventListener("click", () => (this.#playing ? this.stop() : this.play()));
    table.addEventListener("draw", () => this.draw());
    table.addEventListener("seek", () => this.stop());
  }

  /** @param {number | null} [until] a count of actions; otherwise, to the end */
  async play(until = null) {
    const { table } = this;
    const last = until ?? table.turn.actionCount;
    const run = (this.#playing = Symbol());
    this.#autoplay.ariaPressed = "true";
    const beat = () => pause(ACTION_MS / Number(this.#speed.value));
    if (until === null && table.at >= last) await Promise.all([table.turnTo(0), beat()]);
    while (this.#playing === run && table.at < last) {
      const next = table.at + 1;
      await Promise.all([table.turnTo(next, Number(this.#speed.value)), beat()]);
      if (table.at !== next) break;
    }
    if (this.#playing !== run) return;
    this.stop();
    if (table.at === last)
      this.#element.dispatchEvent(new CustomEvent("replayed", { bubbles: true }));
  }

  /** @param {number | null} until the position on the board is first left there to be seen */
  async playSoon(until) {
    const run = (this.#playing = Symbol());
    this.#autoplay.ariaPressed = "true";
    await pause(ACTION_MS);
    if (this.#playing === run) this.play(until);
  }

  stop() {
    this.#playing = null;
    this.#autoplay.ariaPressed = "false";
  }

  /** @param {Page["replay"]["view"]} first */
  #offerViewpoints(first) {
    const { seating } = this.table;
    const select = /** @type {HTMLSelectElement} */ (required("#viewpoint"));
    for (const { seat } of seating.players) {
      const words = filled(gettext("As %(name)s saw it"), { name: seating.nameOf(seat) });
      select.append(html("option", { value: seat }, words));
    }
    select.value = String(first ?? "");
    select.addEventListener("change", () => {
      const { value } = select;
      this.table.lookFrom(value === "all" ? value : value ? Number(value) : null);
    });
  }

  draw() {
    const { turn, at, wanted, viewpoint, connection } = this.table;
    if (!turn.result || !turn.actionCount) return;
    if (this.#element.hidden) this.graph.load(connection);
    this.#element.hidden = false;
    this.#scrubber.max = String(turn.actionCount);
    this.#scrubber.value = String(wanted);
    this.#scrubber.ariaValueText = moveOutOf(at, turn.actionCount);
    this.#element.style.setProperty("--played", String(at / turn.actionCount));
    Object.assign(this.#element.dataset, { at, view: viewpoint ?? "", ownView: turn.seat ?? "" });
    // Browsers refuse a page that rewrites its address many times a second.
    clearTimeout(this.#addressTimer);
    this.#addressTimer = setTimeout(
      () => history.replaceState(null, "", this.#address()),
      ADDRESS_DELAY_MS,
    );
  }

  /** A player who has only just finished keeps the game's plain address. */
  #address() {
    const { turn, at, viewpoint } = this.table;
    const link = new URL(linkToMove(this.table));
    if (at === turn.actionCount && viewpoint === null) link.searchParams.delete("view");
    return link.href;
  }
}
