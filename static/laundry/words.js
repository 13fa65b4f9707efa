import { finalPoints } from "../game/parts.js";
import { filled } from "../js/text.js";
import { cellName } from "./view.js";

/** @import { Game } from "./board.js" */
/** @import { View } from "./view.js" */

export const SEAT_NAMES = [gettext("Striped cat"), gettext("Patched cat")];

/** @type {Record<string, string>} */
export const FIGURE_NAMES = {
  square: gettext("Square"),
  diamond: gettext("Diamond"),
  cross: gettext("Cross"),
};

const COUNT_DOWN_FROM = 10;

/** @type {Game["endReason"]} */
export function endReason(turn, nameOf) {
  const why = {
    target: filled(gettext("The race to %(target)s is over."), turn.board),
    limit: gettext("The wash ran out of turns."),
  }[turn.result?.reason ?? ""];
  return why && `${why} ${finalPoints(turn, nameOf)}`;
}

/** @type {Game["warning"]} */
export function warning({ newLoadIn, scorelessTurnsLeft, turn, turnLimit }) {
  const count = Math.min(newLoadIn ? Infinity : scorelessTurnsLeft, turnLimit - turn + 1);
  if (count > COUNT_DOWN_FROM) return "";
  const text =
    count === turnLimit - turn + 1
      ? ngettext("%(count)s turn is left.", "%(count)s turns are left.", count)
      : ngettext(
          "The game ends in %(count)s turn unless someone scores.",
          "The game ends in %(count)s turns unless someone scores.",
          count,
        );
  return filled(text, { count });
}

/** @param {{name: string, points: number}[]} figures */
function figuresInWords(figures) {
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
  const seat = view.cells[cell] ?? 0;
  const figure = view.lastFigures.find(({ cells }) => cells.includes(cell));
  const whose = seat === viewer ? gettext("your cat") : gettext("opponent's cat");
  const parts = [
    cellName(cell),
    viewer === null ? SEAT_NAMES[seat] : whose,
    view.lastMove?.cell === cell && gettext("played last"),
    view.barred === cell && gettext("barred for this turn"),
    figure && filled(gettext("recycled from: %(figure)s"), { figure: figuresInWords([figure]) }),
  ];
  return parts.filter(Boolean).join(", ");
}
