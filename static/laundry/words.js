import { filled } from "../game/parts.js";
import { placeOf } from "./view.js";

/** @import { Figure, View } from "./view.js" */

export const SEAT_NAMES = [gettext("Tabby"), gettext("Patch")];

/** @type {Record<string, string>} */
export const FIGURE_NAMES = {
  square: gettext("Square"),
  diamond: gettext("Diamond"),
  cross: gettext("Cross"),
};

/** @type {Record<string, string>} */
export const END_REASONS = {
  target: gettext("The target was reached."),
  limit: gettext("The wash ran out of turns, so the scores decide."),
};

/** @param {{name: string, points: number}[]} figures */
export function figuresInWords(figures) {
  const each = figures.map(({ name, points }) =>
    filled(ngettext("%(name)s, %(points)s point", "%(name)s, %(points)s points", points), {
      name: FIGURE_NAMES[name],
      points,
    }),
  );
  return each.join("; ");
}

/** @param {View} view */
export function spinRule({ figures }) {
  const text = ngettext(
    "Only one figure scores now: %(figures)s.",
    "Only these figures score now: %(figures)s.",
    figures.length,
  );
  return filled(text, { figures: figuresInWords(figures) });
}

/** @param {View} after a preview */
export function outcome(after) {
  const sentences = [
    after.lastFigures.length
      ? filled(gettext("Scores: %(figures)s."), { figures: figuresInWords(after.lastFigures) })
      : gettext("Makes no figure."),
    after.cells.every((seat) => seat === null) && gettext("That brings a new load."),
    after.ending && gettext("That ends the game."),
  ];
  return sentences.filter(Boolean).join(" ");
}

/**
 * @param {View} view
 * @param {number} cell
 * @param {number | null} viewer
 */
export function machineLabel(view, cell, viewer) {
  const { row, column } = placeOf(cell);
  const seat = view.cells[cell] ?? 0;
  const figure = view.lastFigures.find(({ cells }) => cells.includes(cell));
  const whose = seat === viewer ? gettext("your cat") : gettext("opponent's cat");
  const parts = [
    filled(gettext("Cell %(cell)s, row %(row)s, column %(column)s"), {
      cell,
      row: row + 1,
      column: column + 1,
    }),
    viewer === null ? SEAT_NAMES[seat] : whose,
    view.lastMove?.cell === cell && gettext("played last"),
    view.barred === cell && gettext("barred for this turn"),
    figure && filled(gettext("recycled from: %(figure)s"), { figure: figuresInWords([figure]) }),
  ];
  return parts.filter(Boolean).join(", ");
}
