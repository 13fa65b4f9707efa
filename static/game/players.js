import { all, html, required, setText } from "../js/dom.js";
import { filled } from "../js/text.js";

/** @import { Seating } from "./seating.js" */
/** @import { Turn } from "./types.js" */

const TICK_MS = 200;
const LOW_SECONDS = 10;
// A reply's date is only right to a second or two, so a smaller difference means nothing.
const LEAST_JUMP_MS = 3000;

/** The players' cards: emblem, score, clock, strikes and standing in the series. */
export class Players {
  #cards = all("#players li");
  /** @type {Turn | undefined} */
  #turn;

  /**
   * @param {Seating} seating
   * @param {number} skew how far the server's clock is ahead of this device's, in milliseconds
   */
  constructor(seating, skew) {
    this.seating = seating;
    this.skew = skew;
    this.#cards.forEach((card, seat) => {
      const emblem = required(".emblem", card);
      emblem.append(seating.game.emblem(seat));
      // A screen reader hears the board's pieces called by this name.
      emblem.role = "img";
      emblem.ariaLabel = seating.game.seatName(seat);
    });
    setInterval(() => this.#tick(), TICK_MS);
  }

  /**
   * @param {Turn} present the game as it stands
   * @param {Turn | null} onBoard the turn whose scores are shown; null behind the cover screen
   */
  draw(present, onBoard) {
    if (this.#suggestsJump(present)) this.#askTheTime();
    // A replay's cards tell of the position on the board, not of how the game ended.
    const turn = (this.#turn = present.result && onBoard ? onBoard : present);
    this.#cards.forEach((card, seat) => {
      card.classList.toggle("to-move", turn.toMove.includes(seat));
      card.classList.toggle(
        "winner",
        turn.result?.ranks[seat] === 1 && new Set(turn.result.ranks).size > 1,
      );
      card.classList.toggle("out", this.seating.isOut(turn, seat));
      required("[data-score]", card).replaceChildren(
        onBoard ? this.seating.game.score(onBoard, seat) : "",
      );
      required(".remarks", card).replaceChildren(...this.#remarks(turn, onBoard, seat));
    });
    this.#tick();
  }

  /**
   * @param {Turn} turn
   * @param {Turn | null} onBoard
   * @param {number} seat
   */
  #remarks(turn, onBoard, seat) {
    const { seating } = this;
    const { strikes, rating, provisional } = turn.players[seat];
    const wins = turn.series.score[seat];
    const rank =
      turn.players.length > 2 && turn.result?.reason !== "aborted" && turn.result?.ranks[seat];
    const remarks = [
      seating.isYou(seat) && gettext("You"),
      seating.hasTwin(seat) && seating.nameOf(seat),
      rating && `${provisional ? "≈" : ""}${rating}`,
      rank && filled(gettext("place %(rank)s"), { rank }),
      seating.isOut(turn, seat) && gettext("out"),
      onBoard && seating.game.remark?.(onBoard, seat),
      turn.series.bestOf > 1 &&
        filled(ngettext("%(wins)s win", "%(wins)s wins", wins), { wins }),
    ].flatMap((text) => (text ? [html("span", {}, text)] : []));
    if (strikes) {
      const text = ngettext("%(strikes)s strike", "%(strikes)s strikes", strikes);
      remarks.unshift(html("span", { class: "strikes" }, filled(text, { strikes })));
    }
    return remarks;
  }

  /**
   * Whether the server's clock or this device's may have jumped: a deadline has been moved, or a new
   * one is past already or more than a turn away.
   * @param {Turn} turn
   */
  #suggestsJump({ timeoutAt, turnSeconds, clocks, actionCount }) {
    if (!timeoutAt || !this.#turn || timeoutAt === this.#turn.timeoutAt) return false;
    const left = Date.parse(timeoutAt) - Date.now() - this.skew;
    const fullest = clocks ? Math.max(...clocks.map(Number)) : Infinity;
    const longest = 1000 * (turnSeconds ?? fullest) + LEAST_JUMP_MS;
    return actionCount === this.#turn.actionCount || left < 0 || left > longest;
  }

  async #askTheTime() {
    const reply = await fetch(import.meta.url, { method: "HEAD", cache: "no-store" }).catch(() => {});
    const skew = Date.parse(reply?.headers.get("Date") ?? "") - Date.now();
    if (Math.abs(skew - this.skew) >= LEAST_JUMP_MS) this.skew = skew;
  }

  #tick() {
    if (!this.#turn) return;
    const [turn, now] = [this.#turn, Date.now() + this.skew];
    const whole = turn.turnSeconds ?? turn.bankSeconds;
    this.#cards.forEach((card, seat) => {
      const left = secondsLeft(turn, seat, now);
      const running = left !== null && turn.timeoutAt !== null && turn.toMove.includes(seat);
      const clock = required(".clock", card);
      const text = left === null ? "" : clockFace(Math.ceil(left));
      clock.classList.toggle("stopped", !running);
      setText(clock, text);
      card.classList.toggle(
        "low",
        running && left <= Math.min(LOW_SECONDS, (whole ?? Infinity) / 3),
      );
      const share = running && whole ? Math.min(1, left / whole) : 1;
      // Each new value repaints the card, and a finer one would not show.
      card.style.setProperty("--time-left", share.toFixed(3));
    });
  }
}

/**
 * A bank is always shown, and a turn's time only while it runs.
 * @param {Turn} turn
 * @param {number} seat
 * @param {number} now by the server's clock
 */
function secondsLeft({ timeoutAt, toMove, clocks, clocksAt }, seat, now) {
  const isRunning = timeoutAt && toMove.includes(seat);
  if (!clocks) return isRunning ? Math.max(0, Date.parse(timeoutAt) - now) / 1000 : null;
  const bank = clocks[seat];
  if (bank === null || !isRunning || !clocksAt) return bank;
  return Math.max(0, bank - Math.max(0, now - Date.parse(clocksAt)) / 1000);
}

/** @param {number} total whole seconds */
function clockFace(total) {
  const [days, hours] = [Math.floor(total / 86_400), Math.floor(total / 3600) % 24];
  const [minutes, seconds] = [Math.floor(total / 60) % 60, total % 60];
  if (days) return filled(gettext("%(days)sd %(hours)sh"), { days, hours });
  const [first, ...rest] = hours ? [hours, minutes, seconds] : [minutes, seconds];
  return [first, ...rest.map((part) => String(part).padStart(2, "0"))].join(":");
}
