import { required, svg, withVariables } from "../js/dom.js";
import { filled } from "../js/text.js";
import { button } from "./parts.js";

/** @import { Connection } from "./connection.js" */
/** @import { Seating } from "./seating.js" */

/** @typedef {{at: number, seat: number, swing: number}} TurningPoint */

/** Who led: each seat's share of the game as a band, with a button on each turning point. */
export class LeadGraph {
  /**
   * @param {Seating} seating
   * @param {(at: number) => void} onChoose
   */
  constructor(seating, onChoose) {
    this.seating = seating;
    this.onChoose = onChoose;
  }

  /** @param {Connection} connection */
  async load(connection) {
    /** @type {{shares: number[][], turningPoints: TurningPoint[]} | null} */
    const leads = await connection.call("GET", "leads").catch(() => null);
    if (!leads) return;
    const last = leads.shares.length - 1;
    const chart = svg(
      "svg",
      { viewBox: `0 0 ${last} 1`, preserveAspectRatio: "none", role: "img" },
      svg("title", {}, gettext("Who led, move by move")),
      ...this.seating.players.map(({ seat }) => band(leads.shares, seat)),
      svg("path", { class: "even", d: `M0 .5H${last}` }),
    );
    const marks = leads.turningPoints.map((point) => this.#mark(point, last));
    required("#leads").replaceChildren(chart, ...marks);
  }

  /**
   * @param {TurningPoint} point
   * @param {number} last
   */
  #mark({ at, seat }, last) {
    const words = gettext("Turning point: move %(at)s, for %(name)s");
    const label = filled(words, { at, name: this.seating.nameOf(seat) });
    const attributes = { class: "turning-point", "data-seat": seat, "aria-label": label };
    const mark = button({ ...attributes, title: label }, () => this.onChoose(at));
    return withVariables(mark, { along: at / last });
  }
}

/**
 * Seat 0's band is at the bottom, and the others lie on it in turn.
 * @param {number[][]} shares
 * @param {number} seat
 */
function band(shares, seat) {
  const edge = (/** @type {number} */ seats) =>
    shares.map((row, at) => `${at} ${row.slice(0, seats).reduce((y, share) => y - share, 1)}`);
  const outline = [...edge(seat + 1), ...edge(seat).reverse()];
  return svg("path", { "data-seat": seat, d: `M${outline.join("L")}Z` });
}
