import { html, refill, required } from "../js/dom.js";
import { readLine } from "./lines.js";
import { button } from "./parts.js";

/** @import { Connection } from "./connection.js" */
/** @import { Seating } from "./seating.js" */
/** @import { Board, GameEvent, Turn } from "./types.js" */

const MOST_ACTIONS_KEPT = 30;

/** What has happened since the reader's last turn, in whole lines under the board. */
export class Recap {
  #list = required("#last-move");
  /** @type {Map<number, GameEvent[]>} by count of actions, as the seat in view was told them */
  #events = new Map();
  /** @type {number | null | undefined} */
  #seat;
  /** @type {Turn | null} the one for which the server was last asked */
  #askedFor = null;

  /**
   * @param {Seating} seating
   * @param {Connection} connection
   * @param {() => void} onLoad
   */
  constructor(seating, connection, onLoad) {
    this.seating = seating;
    this.connection = connection;
    this.onLoad = onLoad;
  }

  /** @param {Pick<Turn, "seat" | "actionCount" | "events">} turn of the game in play */
  hear({ seat, actionCount, events }) {
    // On a shared device, one seat's secrets must not be shown to the next.
    if (seat !== this.#seat) this.#events.clear();
    this.#seat = seat;
    this.#events.set(actionCount, events).delete(actionCount - MOST_ACTIONS_KEPT);
  }

  /**
   * @param {Turn} turn the one on the board
   * @param {Board | null} board null behind the cover screen
   * @param {boolean} live
   * @returns {GameEvent[][]} the events of each action that it lists
   */
  draw(turn, board, live) {
    const isPlaying = live && turn.seat !== null && !this.seating.isOut(turn, turn.seat);
    const actions = !board || !turn.actionCount ? [] : isPlaying ? this.#since(turn) : [turn.events];
    const lines = turn.recentMoves.slice(turn.recentMoves.length - actions.length);
    const told = actions.map((events, index) => withoutEnding(lines[index] ?? "", events, turn));
    refill(this.#list, [turn.actionCount, told], () =>
      actions.flatMap((events, index) => (told[index] ? this.#entry(told[index], events, board) : [])),
    );
    return actions;
  }

  /**
   * The others' actions since this seat's last turn, and its own in answer. Once its turn is over,
   * only those.
   * @param {Turn} turn
   */
  #since(turn) {
    const { seat, actionCount, recentMoves, toMove } = turn;
    this.hear(turn);
    /** @type {GameEvent[][]} */
    const actions = [];
    const isOwn = (/** @type {GameEvent[]} */ events) => events[0]?.seat === seat;
    const isDone = isOwn(turn.events) && !toMove.some((each) => each === seat);
    while (actions.length < recentMoves.length) {
      const events = this.#events.get(actionCount - actions.length);
      if (!events) this.#load(turn);
      if (!events || (isDone ? !isOwn(events) : isOwn(events) && !actions.every(isOwn))) break;
      actions.unshift(events);
    }
    return actions;
  }

  /** @param {Turn} turn after a reload or a lost connection, it lacks the actions before its last */
  async #load(turn) {
    if (this.#askedFor === turn) return;
    this.#askedFor = turn;
    const { seat } = this.connection.latest;
    const answer = await this.connection.call("GET", "recent").catch(() => null);
    if (!answer || seat !== this.#seat) return;
    for (const action of answer.actions) this.hear({ ...action, seat });
    this.onLoad();
  }

  /**
   * @param {string} line
   * @param {GameEvent[]} events
   * @param {Board | null} board
   */
  #entry(line, events, board) {
    const seat = events[0]?.seat ?? 0;
    const parts = [
      html("span", { class: "emblem", "aria-hidden": "true" }, this.seating.game.emblem(seat)),
      html("span", {}, readLine(line, this.seating)),
    ];
    const pointOut = board?.pointOut;
    const attributes = { class: null, title: gettext("Show it on the board") };
    const row = pointOut
      ? button(attributes, () => pointOut(events), ...parts)
      : html("p", {}, ...parts);
    return html("li", { "data-seat": seat }, row);
  }
}

/**
 * The page says elsewhere who won and who left, so that is not said twice.
 * @param {string} line
 * @param {GameEvent[]} events
 * @param {Turn} turn
 */
function withoutEnding(line, events, { result }) {
  if (result && events[0]?.type.startsWith("resign")) return "";
  return events.at(-1)?.type === "end" ? line.replace(/; [^;]*$/, "") : line;
}
