import { button } from "../game/parts.js";
import { html, refill, required } from "../js/dom.js";
import { filled } from "../js/text.js";
import { Overlay } from "./overlay.js";
import { badge, costOf, MARKS, marksOf, NOTES } from "./words.js";

/** @import { Table } from "../game/table.js" */
/** @import { Advice, Finding, Sketch } from "./types.js" */

/** What the review says of the move on the board, with buttons that go from slip to slip. */
export class Verdict {
  #words = html("div", { "aria-live": "polite" });
  #back = this.#jumpButton("‹", gettext("Previous slip"), -1);
  #on = this.#jumpButton("›", gettext("Next slip"), 1);
  element = html("div", { class: "card review-verdict" }, this.#back, this.#words, this.#on);
  #overlay = new Overlay();
  /** @type {Finding[]} */
  #findings = [];
  /** @type {Finding | null} one that is shown from the position before it */
  #coming = null;
  #wasSought = false;
  #drawings = 0;

  /**
   * @param {Table} table
   * @param {Advice} advice
   */
  constructor(table, advice) {
    this.table = table;
    this.advice = advice;
    table.addEventListener("draw", () => this.#draw());
    table.addEventListener("seek", () => (this.#wasSought = true));
  }

  /** The finding that the board shows. */
  get shown() {
    return this.#coming ?? this.#findings[this.table.at - 1] ?? null;
  }

  /** @param {Finding[]} findings */
  show(findings) {
    this.#findings = findings;
    this.#draw();
  }

  /**
   * @param {string} sign
   * @param {string} label
   * @param {number} way
   */
  #jumpButton(sign, label, way) {
    const attributes = { class: "game-tool", "aria-label": label, title: label };
    return button(attributes, () => this.#jumpTo(this.#neighbour(way)), sign);
  }

  /** @param {number} way it goes round, so that the end of the game leads to the first slip */
  #neighbour(way) {
    const marked = this.#findings.filter((each) => marksOf(each).length);
    const inOrder = way > 0 ? marked : marked.reverse();
    const here = this.#coming?.number ?? this.table.at;
    return inOrder.find(({ number }) => way * (number - here) > 0) ?? inOrder[0];
  }

  /** @param {Finding | undefined} finding */
  #jumpTo(finding) {
    if (!finding) return;
    const { table } = this;
    // Bad luck shows only once it has struck.
    this.#coming = finding.label ? finding : null;
    table.lookAt(finding.number - (finding.label ? 1 : 0));
    const views = /** @type {HTMLSelectElement} */ (required("#viewpoint"));
    views.value = finding.seat === table.turn.seat ? "" : String(finding.seat);
    views.dispatchEvent(new Event("change"));
  }

  async #draw() {
    const { table } = this;
    const drawing = ++this.#drawings;
    if (this.#coming && table.wanted !== this.#coming.number - 1) this.#coming = null;
    if (table.at !== table.wanted) return this.#overlay.draw([]);
    const [finding, wasSought] = [this.shown, this.#wasSought];
    this.#wasSought = false;
    const hasMarks = this.#findings.some((each) => marksOf(each).length);
    this.#back.hidden = this.#on.hidden = !hasMarks;
    // The board is drawn just after this is called, so that is waited for even with no slip.
    const [played, better] = await this.#sketchesOf(finding);
    if (drawing !== this.#drawings) return;
    if (better && wasSought) table.display.flatten();
    /** @type {[string, Sketch][]} */
    const sketches = better ? [["played", played], ["better", better]] : [];
    this.#overlay.draw(sketches);
    this.element.dataset.mark = (finding && marksOf(finding)[0]) ?? "";
    const facts = [finding?.number, played?.words, hasMarks];
    refill(this.#words, facts, () => this.#lines(finding, played, better));
  }

  /**
   * @param {Finding | null} finding
   * @returns {Promise<Sketch[]>} of the move and the better one, or none unless it is a slip
   */
  async #sketchesOf(finding) {
    if (!finding?.label || !finding.move || !finding.best) return [];
    const { archive, turn } = this.table;
    const before = await archive.turnAt(finding.number - 1, finding.seat, turn).catch(() => null);
    if (!before) return [];
    return [finding.move, finding.best].map((move) => this.advice.sketch(move, before.board));
  }

  /**
   * @param {Finding | null} finding
   * @param {Sketch} [played]
   * @param {Sketch} [better]
   */
  #lines(finding, played, better) {
    const hint = gettext("Each move is judged by what its player could see.");
    if (!finding) return [html("p", { class: "muted" }, hint)];
    const { number, seat, label, note, badLuck } = finding;
    const [mark] = marksOf(finding);
    const whose = filled(gettext("Move %(number)s, by %(name)s"), {
      number,
      name: this.table.seating.nameOf(seat),
    });
    const named = mark ? [badge(mark, true), " ", html("b", {}, MARKS[mark].name), " · "] : [];
    const luck = this.advice.BAD_LUCK?.[badLuck ?? ""];
    const sentences = label
      ? [costOf(finding), luck && filled(gettext("Bad luck too: %(what)s"), { what: luck })]
      : [luck, luck ? gettext("The move itself was no slip.") : (NOTES[note ?? ""] ?? gettext("No slip."))];
    const moves = played && better && [
      html("b", { class: "better" }, filled(gettext("Better: %(move)s."), { move: better.words })),
      " ",
      html("span", { class: "played" }, filled(gettext("Played: %(move)s."), { move: played.words })),
    ];
    return [
      html("p", {}, ...named, whose),
      ...(moves ? [html("p", {}, ...moves)] : []),
      html("p", { class: "muted" }, sentences.filter(Boolean).join(" ")),
    ];
  }
}
