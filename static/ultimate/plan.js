import { STEPS } from "./geometry.js";

/** @import { Move } from "../game/types.js" */
/** @import { Geometry } from "./geometry.js" */
/** @import { View } from "./view.js" */

/**
 * @typedef {object} Draft what the player has chosen so far
 * @property {string} kind
 * @property {number | null} cell the piece to push, or the Dictator's marker
 * @property {Record<string, number[]>} sentences
 * @property {number | null} opponent who is being sentenced
 */

/** @type {Draft} */
export const NO_DRAFT = { kind: "standard", cell: null, sentences: {}, opponent: null };

/** A draft against the server's list of moves: what may be chosen next, and what that would play. */
export class Plan {
  /** @type {Map<number, Move>} */
  #byCell = new Map();

  /**
   * @param {Draft} draft
   * @param {Move[]} moves
   * @param {View} view
   * @param {Geometry} geometry
   */
  constructor(draft, moves, view, geometry) {
    this.draft = draft;
    this.geometry = geometry;
    this.listed = moves.filter((move) => move.type === draft.kind);
    this.choices = view.sentenceChoices ?? { seats: [], macros: [], most: 0, turns: 0 };
    this.opponent = draft.opponent ?? this.choices.seats[0];
    this.step = stepOf(draft);
    /** @type {Map<number, string>} the neighbours of a piece to push, each standing for a direction */
    this.arrows = new Map();
    for (const move of this.listed) this.#list(move);
    this.targets = new Set(
      this.step === "sentence"
        ? this.choices.macros.flatMap((macro) => geometry.cellsOf(macro))
        : this.#byCell.keys(),
    );
  }

  /** @param {number} cell gives the whole move that choosing it would play, if there is one */
  moveAt(cell) {
    const isFirstStep = this.step === "cell" && ["push", "dictator"].includes(this.draft.kind);
    return isFirstStep || this.step === "sentence" ? undefined : this.#byCell.get(cell);
  }

  /** @param {string} direction */
  moveToward(direction) {
    return this.listed.find(
      (move) => move.direction === direction && (move.cell ?? null) === this.draft.cell,
    );
  }

  /** The drafted Dictator, once it is whole. */
  get sentencing() {
    const { cell, sentences } = this.draft;
    const listed =
      this.step === "sentence" && Object.keys(sentences).length && this.#byCell.get(cell ?? -1);
    return listed ? { ...listed, sentences } : undefined;
  }

  /**
   * The draft after choosing a cell that plays nothing yet; undefined if it can't be chosen.
   * @param {number} cell
   * @returns {Draft | undefined}
   */
  draftWith(cell) {
    const { draft } = this;
    if (this.step === "sentence") {
      return this.targets.has(cell) ? { ...draft, sentences: this.#toggled(cell) } : undefined;
    }
    if (cell === draft.cell) return { ...draft, cell: null };
    return this.listed.some((move) => move.cell === cell) ? { ...draft, cell } : undefined;
  }

  /**
   * The unlisted move that the player seems to mean, for the server to say what is wrong with it.
   * @param {{cell?: number, direction?: string}} choice
   * @returns {Move}
   */
  attempt({ cell, direction }) {
    const { kind: type, cell: chosen } = this.draft;
    if (cell === undefined) return { type, cell: chosen, direction, pay: true };
    if (this.step === "sentence")
      return { type, cell: chosen, sentences: this.#toggled(cell), pay: true };
    const toward =
      chosen !== null &&
      Object.keys(STEPS).find((way) => this.geometry.shifted(chosen, STEPS[way]) === cell);
    return toward
      ? this.attempt({ direction: toward })
      : { type, cell, direction: "up", sentences: {}, pay: true };
  }

  /** @param {Move} move */
  #list(move) {
    if (this.step !== "direction") {
      const cells = "macro" in move ? this.geometry.cellsOf(move.macro) : [move.cell];
      for (const cell of cells) this.#byCell.set(cell, move);
    } else if (move.cell === this.draft.cell) {
      const neighbour = this.geometry.shifted(move.cell, STEPS[move.direction]);
      if (neighbour === move.cell) return;
      this.#byCell.set(neighbour, move);
      this.arrows.set(neighbour, move.direction);
    }
  }

  /** @param {number} cell its macro joins or leaves the sentence; one too many drops the oldest */
  #toggled(cell) {
    const macro = this.geometry.macroOf(cell);
    const { [this.opponent]: held = [], ...others } = this.draft.sentences;
    const macros = held.includes(macro)
      ? held.filter((each) => each !== macro)
      : [...held, macro].slice(-this.choices.most);
    return macros.length ? { ...others, [this.opponent]: macros } : others;
  }
}

/** @param {Draft} draft */
function stepOf({ kind, cell }) {
  if (kind === "gravity" || (kind === "push" && cell !== null)) return "direction";
  return kind === "dictator" && cell !== null ? "sentence" : "cell";
}
